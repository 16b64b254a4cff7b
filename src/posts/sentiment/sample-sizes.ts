/** How many random labels the page asks for, and how many it takes to correct the shares. */
export const USUAL_SAMPLE = 100;
export const FEWEST_CHECKED = 20;
