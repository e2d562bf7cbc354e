const PAPERS =
  /scan|receipt|invoice|bill|letter|statement|document|paper|tax|contract|ticket|screen ?shot|fax/i;
const CAMERA = /(?:^|[\\/])(?:img|dsc|dscn|dscf|pxl|gopr|dji|p)[-_]?\d[^\\/]*$/i;

/** How late a picture is read, from 0: papers come before holiday photos. `place` is its folders and its name. */
export function lateness(type: string, place: string): number {
  if (/^(?:pdf|tiff?)$/.test(type) || PAPERS.test(place)) return 0;
  if (type === 'png' || type === 'webp') return 1;
  return CAMERA.test(place) ? 3 : 2;
}
