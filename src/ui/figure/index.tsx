/** All that the rest of the page knows of figures. */
import { connect, type Send } from "./connection";
import "./figure.css";
import { printedFile } from "./picture";

export type { FigureConnection } from "./connection";
export { FigureView } from "./figure-view";
export { useHandover } from "./handover";
export { useKeptRoom } from "./kept-room";
export { figurePicture } from "./picture";

export const connectFigures = (send: Send) => connect(send, printedFile);
