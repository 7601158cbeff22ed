import { House, Move, Rotate3d, ZoomIn } from "lucide-react";
import { memo } from "react";
import type { Tool } from "./painter";

interface Props {
  readonly isScene: boolean;
  readonly tool: Tool;
  readonly onTool: (tool: Tool) => void;
  readonly onReset: () => void;
}

export const AxesTools = memo(function AxesTools({ isScene, tool, onTool, onReset }: Props) {
  const tools = [
    { name: isScene ? "Rotate" : "Zoom", Icon: isScene ? Rotate3d : ZoomIn, own: "zoom" },
    { name: "Pan", Icon: Move, own: "pan" },
  ] as const;
  return (
    <div className="figure-tools">
      {tools.map(({ name, Icon, own }) => (
        <button
          key={own}
          type="button"
          aria-label={name}
          title={name}
          aria-pressed={tool === own}
          onClick={() => onTool(own)}
        >
          <Icon size={14} />
        </button>
      ))}
      <button type="button" aria-label="Reset view" title="Reset view (double-click)" onClick={onReset}>
        <House size={14} />
      </button>
    </div>
  );
});
