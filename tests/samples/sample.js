// Copyright 2020 the seperate company
/**
 * The café’s guests will recieve a {@link seperate}.
 *
 * @param {seperate} seperate - What the caller will recieve.
 * @example
 * the seperate code
 */
function separate() {
  seperate();
  // if (seperate) {
  return `It is definately a string // and definately no comment`; /* We recieve it. */
}
