// Buttons, form fields and banners that the table and the explorer share.

import type { ButtonHTMLAttributes, ComponentChildren } from "preact";
import type { Say } from "../state/translation";
import type { ConnectionIssue } from "../transport/client";
import type { Host } from "../transport/transport";

type ButtonProps = Omit<ButtonHTMLAttributes<HTMLButtonElement>, "onClick"> & {
  /** Without an action the button is disabled. It uses aria-disabled, and so keeps the focus. */
  action: ((event: MouseEvent) => unknown) | false | null | undefined;
};

export const Button = ({ action, ...rest }: ButtonProps) => (
  <button type="button" onClick={action || undefined} aria-disabled={!action} {...rest} />
);

/** Wraps a click handler so that it ignores the second click of a double click. */
export const firstClickOnly = (action: () => unknown) => (event: MouseEvent) => {
  if (event.detail < 2) action();
};

/** SVG paths of line icons, on a grid of 24 by 24. */
const ICONS = {
  cross: "M6 6l12 12M18 6L6 18",
  previous: "M15 5l-7 7 7 7",
  next: "M9 5l7 7-7 7",
  rotate: "M20 4v5h-5M20 9a8.5 8.5 0 10.4 5",
  undo: "M9 5L4 10l5 5M4 10h11a5 5 0 010 10h-3",
  redo: "M15 5l5 5-5 5M20 10H9a5 5 0 000 10h3",
  hint: "M10 21h4M9 17c0-3-3-4-3-8a6 6 0 0112 0c0 4-3 5-3 8z",
  history: "M12 3a9 9 0 100 18 9 9 0 000-18M12 7v5l3 3",
  newGame: "M12 5v14M5 12h14",
  fullScreen: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  leaveFullScreen: "M9 4v5H4M20 9h-5V4M15 20v-5h5M4 15h5v5",
  menu: "M4 6h16M4 12h16M4 18h16",
  help: "M8 8a4 4 0 116 3.5c-1.5 1-2 1.5-2 3.5M12 20v.1",
};
export type IconName = keyof typeof ICONS;

export const Icon = ({ name }: { name: IconName }) => (
  <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
    <path d={ICONS[name]} />
  </svg>
);

export const CloseButton = ({ label, action }: { label: string; action(): unknown }) => (
  <Button class="quiet" action={action} aria-label={label}>
    <Icon name="cross" />
  </Button>
);

export const FormField = ({ label, children }: { label: string; children: ComponentChildren }) => (
  // biome-ignore lint/a11y/noLabelWithoutControl: the control is passed as a child
  <label class="stack">
    <span class="label">{label}</span>
    {children}
  </label>
);

type SelectOptions = readonly (readonly [value: string, text: string])[];

type SelectProps = {
  label: string;
  options: SelectOptions;
  /** Further options, by the heading that they stand under. */
  groups?: Record<string, SelectOptions>;
  value: string;
  onChange(value: string): void;
};

const optionElements = (options: SelectOptions) =>
  options.map(([value, text]) => (
    <option key={value} value={value}>
      {text}
    </option>
  ));

export const Select = ({ label, options, groups = {}, value, onChange }: SelectProps) => (
  <FormField label={label}>
    <select value={value} onChange={(event) => onChange(event.currentTarget.value)}>
      {optionElements(options)}
      {Object.entries(groups).map(([heading, members]) => (
        <optgroup label={heading}>{optionElements(members)}</optgroup>
      ))}
    </select>
  </FormField>
);

type CheckboxProps = { label: string; value: boolean; onChange(value: boolean): void };

export const Checkbox = ({ label, value, onChange }: CheckboxProps) => (
  <label class="inline-row">
    <input
      type="checkbox"
      checked={value}
      onChange={(event) => onChange(event.currentTarget.checked)}
    />
    {label}
  </label>
);

/** Makes an `onSubmit` handler that runs `action` instead of loading another page. */
export const submitHandler = (action: () => unknown) => (event: Event) => {
  event.preventDefault();
  action();
};

/** The attributes that make a screen reader announce an element as one image. */
export const ariaImage = (label: string) => ({ role: "img", "aria-label": label }) as const;

type ConnectionProps = { issue: ConnectionIssue; host: Host; say: Say; extraText?: string };

/** Says why Python does not answer: as an alert if the connection is lost, else as a status. */
export const ConnectionBanner = ({ issue, host, say, extraText }: ConnectionProps) => (
  <>
    <div class="note calm" role="status">
      {issue && issue !== "lost" && say(issue)}
    </div>
    <div class="note problem lost" role="alert">
      {issue === "lost" && `${say(`lost_${host}`)} ${extraText ?? ""}`}
    </div>
  </>
);
