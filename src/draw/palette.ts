/** The page's surface and text colours, for pictures that a style sheet cannot reach. */
export const THEMES = {
  light: { background: '#ffffff', ink: '#1a1e29', neutral: '#a3a9b8' },
  dark: { background: '#191c25', ink: '#e9ebf2', neutral: '#6b7389' },
};

export type Theme = keyof typeof THEMES;

/** Of middle lightness, so that each shows on both themes. The first pairs also differ for red-green colour blindness. */
export const DISTINCT_COLORS = [
  '#4472e0',
  '#f08519',
  '#17a88c',
  '#d9467e',
  '#9461dd',
  '#d4b106',
  '#3db5e6',
  '#a4653a',
  '#67b529',
  '#e5402f',
  '#ee8fd0',
  '#2f7d8c',
];

/** From low to high. */
export const RAMP_COLORS = ['#e3c035', '#8fbf4d', '#35a98c', '#3380b8', '#6a4bc4'];

const GOLDEN_ANGLE = 137.508;

/** The colours that a network's categories can be given, largest first. Any further category is grey. */
export const PALETTES = {
  bright: DISTINCT_COLORS,
  /** Okabe and Ito's, less black. */
  safe: ['#0072b2', '#e69f00', '#009e73', '#cc79a7', '#56b4e9', '#d55e00', '#f0e442'],
  soft: ['#6f8fc9', '#e0a069', '#72b5a1', '#d084a0', '#a08cc8', '#c9b866', '#86bfd8', '#a88a74', '#9bbd78', '#d9837a'],
  many: DISTINCT_COLORS.concat(
    ['#a9c1ff', '#ffc48a', '#8fdcc6', '#9c2a57', '#5b3aa3', '#7d7a12'],
    ['#1f4a9e', '#d2b8f5', '#2c7a35', '#ff9d92', '#c3e27a', '#c53fc9'],
  ),
};

export type Palette = keyof typeof PALETTES;

/** The colour of the n-th largest category. Past the distinct ones they are paler, and only differ from their neighbours. */
export function categoryColor(rank: number): string {
  return DISTINCT_COLORS[rank] ?? `hsl(${Math.round((GOLDEN_ANGLE * (rank % 144)) % 360)}, 38%, 62%)`;
}
