import { Download } from "lucide-react";
import { memo, useDeferredValue } from "react";
import { Menu, MenuItem } from "../components/controls";
import { appearanceStore } from "./appearance";
import { reportFailure } from "./connection";
import { figureFile } from "./picture";

/** Sharp on a dense screen, and in print at a column's width. */
const scale = 2;

async function save(figureId: string, name: string, format: "png" | "svg"): Promise<void> {
  const file = await figureFile(figureId, { format, scale }, appearanceStore().getState());
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement("a"), { href, download: `${name}.${format}` }).click();
  // The browser may read it only after the user has chosen a folder.
  setTimeout(() => URL.revokeObjectURL(href), 600_000);
}

export const ExportMenu = memo(function ExportMenu({ figureId, name }: { figureId: string; name: string }) {
  // It is built once the kernel has been set to drawing.
  if (!useDeferredValue(true, false)) return null;
  const trigger = (
    <button type="button" aria-label="Export the figure" title="Export the figure">
      <Download size={14} />
    </button>
  );
  return (
    <div className="figure-tools figure-export">
      <Menu trigger={trigger}>
        {(["png", "svg"] as const).map((format) => {
          const run = () => void save(figureId, name, format).catch((error) => reportFailure(figureId, error));
          return <MenuItem key={format} does={{ label: `Save as ${format.toUpperCase()}`, run }} />;
        })}
      </Menu>
    </div>
  );
});
