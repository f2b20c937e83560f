// What passes between the page and Python. gyroscene/page/session.py is the other end.

type Pair = [number, number];
/** Where some numbers lie in a frame's buffer: their start and their count. */
type Span = Pair;
/** Left, top, right and bottom, in CSS pixels from the stage's corner. */
type Rect = [number, number, number, number];
type Value = number | string | boolean;
type Input = [action: string, ...values: unknown[]];

interface Payload {
  pyodide: string;
  package: string;
  noise: string;
  programs: Record<string, { vertexShader: string; fragmentShader: string }>;
}

interface Ask {
  seconds: number;
  size: Pair;
  theme: string;
  /** Whether the slide's words speak of left or right, so that its lanes must not be stacked. */
  sideBySide: boolean;
  inputs: Input[];
}

interface Shape {
  attributes: Record<string, [Span, number]>;
  faces: Span;
}

interface Sampler {
  url: string;
  srgb: boolean;
  wrap: [string, string];
}

interface Pose {
  position: number[];
  q: number[];
}

interface Draw extends Pose {
  program: string;
  /** The number of one that was sent to be kept, or one for this frame alone. */
  shape: number | Shape;
  scale: number[];
  uniforms: Record<string, number[]>;
  samplers?: Record<string, number>;
  members?: [Span, number];
  blended: boolean;
  solid: boolean;
  twoSided: boolean;
}

interface Lane {
  rect: Rect;
  eye: Pose & { frustum: [number, number, number, number, number, number] };
  world: number[];
  passes: Record<"shadowMap" | "penumbra" | "picture", Draw[]>;
  /** Where its words go, which is all of `rect` unless the lanes share one world. They then each have a `role`. */
  column: Rect;
  role: string | null;
  readouts: string[];
  title: string;
  tagline: string;
  flips: string;
  notes: string[];
  labels: { text: string; role: string; x: number; y: number; size: number }[];
}

interface Chart {
  title: string;
  legend: [text: string, role: string][];
  across: [share: number, label: string][];
  up: [share: number, label: string][];
  lines: { role: string; weight: number; style: "solid" | "dashed" | "dots"; points: Span }[];
  /** The flips, and the stretches in which something acts, in fractions of the width. */
  flags: number[];
  bands: Pair[];
}

type FormulaNode = [kind: string, text: string, children: FormulaNode[]];

interface EquationBlock {
  kind: "formula" | "words" | "code";
  text: string;
  pieces: FormulaNode[];
}

interface Equations {
  /** These are left out while they have not changed. */
  blocks?: EquationBlock[];
  numbers: string[];
}

interface Control {
  kind: "heading" | "words" | "slider" | "button" | "checkbox" | "choice";
  id: string;
  label: string;
  tip?: string;
  role?: string;
  value?: Value;
  span?: Pair;
  log?: boolean;
  options?: Record<string, string>;
}

interface Refusal {
  control: string;
  text: string;
}

interface Frame {
  slide: number;
  time: number;
  history: Pair;
  playing: boolean;
  resting: boolean;
  speed: number;
  lanes: Lane[];
  shapes: Record<number, Shape>;
  samplers: Record<number, Sampler>;
  forgotten: number[];
  notice: string;
  refusal: Refusal | null;
  /** The values that differ from the slide's, as text for the address. */
  changes: string;
  /** These three are sent only a few times a second. */
  charts?: Chart[];
  controls?: Control[];
  equations?: Equations;
}

type Reply =
  | { progress: string }
  | { ready: true }
  | { failure: string }
  | { frame: Frame; numbers: Float32Array; milliseconds: number };
