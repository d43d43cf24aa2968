// Buttons and form fields that the table and the explorer share.

import type { ButtonHTMLAttributes, ComponentChildren } from "preact";

type ButtonProps = Omit<ButtonHTMLAttributes<HTMLButtonElement>, "onClick"> & {
  /** With none the button is disabled, but keeps the focus. */
  action: ((event: MouseEvent) => unknown) | false | null | undefined;
};

export const Button = ({ action, ...more }: ButtonProps) => (
  <button type="button" onClick={action || undefined} aria-disabled={!action} {...more} />
);

/** A line drawing on a grid of 24 by 24. */
export const Icon = ({ path }: { path: string }) => (
  <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
    <path d={path} />
  </svg>
);

export const CROSS = "M6 6l12 12M18 6L6 18";

export const Field = ({ title, children }: { title: string; children: ComponentChildren }) => (
  // biome-ignore lint/a11y/noLabelWithoutControl: the control is its child
  <label class="stack">
    <span class="label">{title}</span>
    {children}
  </label>
);

type SelectProps = {
  title: string;
  options: readonly (readonly [value: string, text: string])[];
  value: string;
  onChange(value: string): void;
};

export const Select = ({ title, options, value, onChange }: SelectProps) => (
  <Field title={title}>
    <select value={value} onChange={(event) => onChange(event.currentTarget.value)}>
      {options.map(([value, text]) => (
        <option key={value} value={value}>
          {text}
        </option>
      ))}
    </select>
  </Field>
);

type CheckProps = { title: string; value: boolean; onChange(value: boolean): void };

export const Check = ({ title, value, onChange }: CheckProps) => (
  <label class="check">
    <input
      type="checkbox"
      checked={value}
      onChange={(event) => onChange(event.currentTarget.checked)}
    />
    {title}
  </label>
);

/** A form's `onSubmit` that leaves the page where it is. */
export const submitting = (action: () => unknown) => (event: Event) => {
  event.preventDefault();
  action();
};

/** The attributes that make an element one picture to a screen reader. */
export const picture = (label: string) => ({ role: "img", "aria-label": label }) as const;
