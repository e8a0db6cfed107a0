// The person's own games: keeping one, opening a file of them, and letting one go.

import { Refusal, h, tell } from "../dom.js";
import { counted, variantName } from "../names.js";
import { ask } from "../requests.js";
import { changeVariants, namesakes } from "../store/variants.js";
import { toBase64 } from "../text.js";
import { openDialog } from "./controls.js";

/** One byte past the handler's limit is enough for it to refuse the file. */
const BYTES_READ = (1 << 20) + 1;

/**
 * They take the place of their namesakes, which Undo brings back.
 * @param {string[]} variants
 */
export function keepVariants(variants) {
  const replaced = namesakes(variants);
  changeVariants(variants, replaced);
  if (!replaced.length) return;
  const act = () => changeVariants(replaced, namesakes(replaced));
  const names = replaced.map(variantName).join(", ");
  tell(`This replaces your earlier ${names}. Stored games keep their rules.`, "news", {
    label: "Undo",
    act,
  });
}

/** @param {string} variant */
export function deleteVariant(variant) {
  changeVariants([], [variant]);
  const act = () => changeVariants([variant], []);
  tell(`${variantName(variant)} is deleted. Stored games keep their rules.`, "news", {
    label: "Undo",
    act,
  });
}

/**
 * Keeps the games of a variant file, and gives them.
 * @param {File} file
 */
export async function openVariantFile(file) {
  const data = toBase64(new Uint8Array(await file.slice(0, BYTES_READ).arrayBuffer()));
  const { variants, refusals } = await ask("variants", { name: file.name, data });
  if (!variants.length && !refusals.length) throw new Refusal(`${file.name} has no new game.`);
  keepVariants(variants);
  const added = `${counted(variants.length, "game")} of ${file.name} can now be chosen in New game.`;
  if (!refusals.length) tell(added);
  else
    openDialog(
      "Not every game can be played",
      h("p", added),
      h(
        "ul",
        refusals.map((refusal) => h("li", refusal)),
      ),
    );
  return variants;
}
