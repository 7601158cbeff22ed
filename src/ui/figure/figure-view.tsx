import { lazy, useLayoutEffect, useMemo, useRef, useState } from "react";
import { useStore } from "zustand";
import { OnDemand } from "../components/on-demand";
import { appearanceStore } from "./appearance";
import { AxesPanel } from "./axes-panel";
import { figureStore, isUndrawn } from "./connection";
import { ExportMenu } from "./export-menu";
import { LabelLayer } from "./label-layer";
import { figureTitle } from "./labels";
import { areaOf } from "./layout";

const Viewer = lazy(async () => ({ default: (await import("../viewer/viewer")).Viewer }));

export function FigureView({ figureId }: { figureId: string }) {
  const current = useStore(figureStore, (figures) => figures[figureId]);
  // A figure that the kernel has forgotten stays as a mere picture until its successor is drawn.
  const [latest, setLatest] = useState(current);
  if (current && current !== latest) setLatest(current);
  const isLeaving = latest !== undefined && !current;
  const { description, failure, looks, subject, generation } = latest ?? {};
  const element = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState(0);
  const [isOnScreen, setIsOnScreen] = useState(true);

  useLayoutEffect(() => {
    const figure = element.current!;
    const measure = () => setWidth(figure.clientWidth);
    // A frame later, because the height follows the width, and an observer may not resize what it observes.
    const sizes = new ResizeObserver(() => requestAnimationFrame(measure));
    const sight = new IntersectionObserver((entries) => setIsOnScreen(entries[entries.length - 1].isIntersecting));
    // The wheel scrolls the page, unless the reader has clicked the figure or is pinching.
    const onWheel = (event: WheelEvent) =>
      event.ctrlKey || figure.contains(document.activeElement) || event.stopPropagation();
    measure();
    sizes.observe(figure);
    sight.observe(figure);
    figure.addEventListener("wheel", onWheel, { capture: true, passive: true });
    return () => {
      sizes.disconnect();
      sight.disconnect();
      figure.removeEventListener("wheel", onWheel, { capture: true });
    };
  }, []);

  const isBlank = description ? description.axes.length === 0 : failure !== undefined;
  const title = description?.title.text || description?.axes[0]?.title.text;
  const area = useMemo(() => areaOf(description, width), [description, width]);
  const appearance = useStore(appearanceStore());
  return (
    <div
      ref={element}
      role={isLeaving ? undefined : "figure"}
      inert={isLeaving}
      aria-label={[description?.name ?? (subject ? "Viewer" : "Figure"), title ?? subject?.name]
        .filter(Boolean)
        .join(": ")}
      data-figure-id={figureId}
      className={isUndrawn(latest) ? "figure undrawn" : "figure"}
      style={{ height: isBlank ? undefined : area.top + area.height }}
      tabIndex={-1}
      onPointerDownCapture={({ currentTarget: figure, target }) => {
        // React also brings here the events of the export menu, which lies elsewhere and must keep the focus.
        if (figure.contains(target as Node) && !figure.contains(document.activeElement))
          figure.focus({ preventScroll: true });
      }}
    >
      {description?.title.text && <LabelLayer labels={figureTitle(description.title, area, appearance)} />}
      {width > 0 &&
        description?.axes.map((axes, index) => (
          <AxesPanel
            key={`${index} ${generation}`}
            figureId={figureId}
            axes={index}
            description={axes}
            look={looks?.[index]}
            area={area}
            isOnScreen={isOnScreen}
          />
        ))}
      {description && !isBlank && <ExportMenu figureId={figureId} name={description.name} />}
      {subject && (
        <OnDemand>
          <Viewer key={generation} source={{ figureId }} subject={subject} />
        </OnDemand>
      )}
      {failure && <p className="figure-failure">This figure could not be drawn. {failure}</p>}
    </div>
  );
}
