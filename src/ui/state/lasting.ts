import { useEffect, useState } from "react";

/** In milliseconds. What is over sooner needs no sign that it is under way. */
export const blink = 200;

/**
 * Whether `holds` has been true for a moment. Showing every short run in the page's corners would make them flicker, and
 * have the browser repaint all that lies between them, on the GPU that the cell is waiting for.
 */
export function useIsLasting(holds: boolean): boolean {
  const [hasLasted, setHasLasted] = useState(false);
  useEffect(() => {
    if (!holds) return;
    const timer = setTimeout(() => setHasLasted(true), blink);
    return () => {
      clearTimeout(timer);
      setHasLasted(false);
    };
  }, [holds]);
  return holds && hasLasted;
}
