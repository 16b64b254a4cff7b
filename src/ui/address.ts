const VIEW = '#view/';

export const slugOf = (label: string) => label.toLowerCase().replaceAll(/[^a-z\d]+/g, '-');

/** The open view is in the address, so that Back and a reload keep it. */
export const addressOf = (view?: string) => (view ? VIEW + view : '#');

export const viewInAddress = () => (location.hash.startsWith(VIEW) ? location.hash.slice(VIEW.length) : undefined);
