import { memo, useLayoutEffect, useRef } from "react";
import { renderImported } from "../../formats/ipynb-outputs";
import { omittedText, type ErrorOutput, type Fields, type FigureOutput, type Output } from "../../formats/notebook";
import { FigureView, useHandover, useKeptRoom } from "../figure";
import { GridButtons } from "../viewer";
import { PlaceLink } from "./place-link";

/** Runaway recursion would otherwise fill the page. */
const placesShown = 8;

interface Props {
  readonly cellId: string;
  readonly outputs: readonly Output[];
  readonly isRunning: boolean;
}

export const Outputs = memo(function Outputs({ cellId, outputs, isRunning }: Props) {
  const hasFigures = outputs.some(({ kind }) => kind === "figure");
  const element = useKeptRoom(hasFigures, isRunning);
  const { shown, isHeld, round } = useHandover(outputs, isRunning);
  return (
    <div ref={element} className={isHeld ? "outputs held" : "outputs"}>
      {shown.map((output, index) => (
        // A live figure must keep its canvas when the text before it is cleared or dropped.
        <OutputView
          key={output.kind === "figure" && output.figureId ? `figure ${output.figureId}` : `${round} ${index}`}
          cellId={cellId}
          output={output}
        />
      ))}
      <GridButtons cellId={cellId} />
    </div>
  );
});

function OutputView({ cellId, output }: { cellId: string; output: Output }) {
  switch (output.kind) {
    case "text":
      return <Text className={output.stream} text={output.text} />;
    case "omitted":
      return <p className="output-note">{omittedText}</p>;
    case "figure":
      return <Figure {...output} />;
    case "error":
      return <ErrorView cellId={cellId} error={output} />;
    case "imported":
      return <Imported fields={output.fields} />;
  }
}

/** Follows the end of growing text, unless the reader has scrolled up. */
function Text({ text, className }: { text: string; className: string }) {
  const element = useRef<HTMLPreElement>(null);
  const height = useRef(0);
  useLayoutEffect(() => {
    const box = element.current!;
    // To measure a box that a long notebook has skipped would lay it out, and a whole run's boxes one by one.
    if (box.checkVisibility?.({ contentVisibilityAuto: true }) === false) return;
    const wasAtEnd = height.current > 0 && box.scrollTop + box.clientHeight >= height.current - 4;
    if (wasAtEnd) box.scrollTop = box.scrollHeight;
    height.current = box.scrollHeight;
    // What scrolls must be within reach of the keyboard.
    box.tabIndex = box.scrollHeight > box.clientHeight || box.scrollWidth > box.clientWidth ? 0 : -1;
  }, [text]);
  return (
    <pre ref={element} className={`output-text ${className}`}>
      {text}
    </pre>
  );
}

function Figure({ figureId, picture }: FigureOutput) {
  if (figureId) return <FigureView figureId={figureId} />;
  if (!picture) return <p className="output-note">Run the cell to draw this figure.</p>;
  return <Picture url={`data:image/png;base64,${picture}`} />;
}

function Picture({ url }: { url: string }) {
  return (
    <div role="figure" aria-label="Saved figure" className="output-picture">
      <img src={url} alt="A picture of the figure" title="A saved picture. Run the cell to draw it again." />
    </div>
  );
}

function ErrorView({ cellId, error: { message, stack } }: { cellId: string; error: ErrorOutput }) {
  const lines = stack.map((place, index) => (
    <li key={index}>
      <PlaceLink place={place} shownIn={cellId} />
    </li>
  ));
  const hidden = lines.length - placesShown;
  return (
    <div className="output-error" role="alert">
      <pre>{message}</pre>
      {lines.length > 0 && (
        <ol aria-label="Call stack">
          {hidden > 1 ? lines.toSpliced(placesShown - 1, hidden, <li key="more">… {hidden} more calls</li>) : lines}
        </ol>
      )}
    </div>
  );
}

function Imported({ fields }: { fields: Fields }) {
  const rendering = renderImported(fields);
  switch (rendering.kind) {
    case "image":
      return <Picture url={rendering.url} />;
    case "text":
      return <Text className="stdout" text={rendering.text} />;
    case "error":
      return (
        <div className="output-error">
          <pre>{rendering.text}</pre>
        </div>
      );
    case "hidden":
      return <p className="output-note">An output of type {rendering.type} is kept in the file, but not shown.</p>;
  }
}
