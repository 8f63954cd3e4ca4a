// Moving something further than is handy by dragging.

import { headingOf, KINDS, labelOf, nameOf, partsOf } from "../data/kinds.js";
import { find, listOf } from "../data/store.js";
import { labelled, select } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";

export function openMoveTo(record, go, name = nameOf(record)) {
  const { holder } = KINDS[record.type];
  const groups = listOf(holder ?? record.type).filter((group) => group !== record);
  const choices = groups.map((group) => [group.id, `${labelOf(group)}  ${headingOf(group)}`]);
  const placeAt = (id) =>
    holder
      ? { parent: id, after: partsOf(find(id)).at(-1)?.id ?? null }
      : { parent: null, after: id || null };
  const send = ({ to }) => {
    dialog.close(); // So that the focus can follow the record.
    return go(placeAt(to));
  };
  const dialog = openDialog(
    { title: `Move ${name}`, submit: ["Move", send] },
    labelled(
      holder ? `To the end of ${holder}` : `After ${record.type}`,
      select(
        { name: "to", autofocus: true },
        holder ? choices : [["", "None: make it the first"], ...choices],
      ),
    ),
  );
}
