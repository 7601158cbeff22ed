import { memo, useEffect, useState } from "react";
import { scripts, scriptStep } from "./appearance";
import type { Label } from "./labels";
import type { latexMarkup } from "./latex";
import type { Lettering } from "./rulers";

type Latex = { readonly latexMarkup: typeof latexMarkup };

function useLatex(isNeeded: boolean): Latex | undefined {
  const [latex, setLatex] = useState<Latex>();
  useEffect(() => {
    // If it cannot be fetched, the plain labels stay.
    if (isNeeded) import("./latex").then(setLatex, () => {});
  }, [isNeeded]);
  return latex;
}

function PlainLabel({ runs, x, y, size, weight, color, rotation, ruler }: Label) {
  return (
    <text
      transform={`translate(${x} ${y}) rotate(${-rotation})`}
      fontSize={size}
      fontWeight={weight}
      fill={color}
      data-ruler={ruler}
    >
      {runs.map((run, at) => (
        <tspan
          key={at}
          dy={scriptStep(runs, at) * size}
          fontSize={run.script && size * scripts.scale}
          fontWeight={run.bold ? 600 : undefined}
          fontStyle={run.italic ? "italic" : undefined}
        >
          {run.text}
        </tspan>
      ))}
    </text>
  );
}

function LatexLabel({ label: { x, y, size, color, rotation, latex }, markup }: { label: Label; markup: string }) {
  const transform = `rotate(${-rotation}deg) translate(calc(${latex!.shift}px - ${100 * latex!.anchor}%), -50%)`;
  const style = { left: x, top: y, fontSize: size, color, transform };
  return <div className="figure-latex" style={style} dangerouslySetInnerHTML={{ __html: markup }} />;
}

export const LabelLayer = memo(function LabelLayer({ labels, outlines }: Lettering) {
  const latex = useLatex(labels.some((label) => label.latex));
  if (labels.length === 0 && !outlines?.length) return null;
  const markups = labels.map((label) => label.latex && latex?.latexMarkup(label.latex.source));
  return (
    <>
      <svg className="figure-labels">
        {outlines?.map(({ path, color }, at) => (
          <path key={at} d={path} stroke={color} />
        ))}
        {labels.map((label, at) => !markups[at] && <PlainLabel key={at} {...label} />)}
      </svg>
      {markups.map((markup, at) => markup && <LatexLabel key={at} label={labels[at]} markup={markup} />)}
    </>
  );
});
