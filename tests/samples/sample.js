// Copyright 2020 the seperate company
/**
 * The café’s guests will recieve a {@link seperate}.
 *
 * @param {seperate} seperate - What the caller will recieve.
 * @example
 * the seperate code
 */
function seperate() {
  // if (seperate) {
  return `the seperate string // the seperate string`; /* We recieve it. */
}
