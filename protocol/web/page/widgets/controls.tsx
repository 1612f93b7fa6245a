// Buttons and other small controls.

import type { Signal } from "@preact/signals";
import type { LucideIcon } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useId, useRef } from "preact/hooks";
import type { Colour } from "../../binding/calls";
import { attempt } from "../state/notices";

interface ButtonProps {
  label: string;
  icon?: LucideIcon;
  /** A "tool" has its label under its icon, and an "icon" shows none. */
  kind?: "plain" | "primary" | "quiet" | "tool" | "icon";
  disabled?: boolean;
  /** Left out unless it is a toggle. */
  isPressed?: boolean;
  /** Whatever it throws is shown. */
  onClick: () => unknown;
}

export function Button({ label, icon: Icon, kind = "plain", disabled, isPressed, onClick }: ButtonProps) {
  const name = kind === "icon" ? label : undefined;
  return (
    <button
      type="button"
      class={`button ${kind}`}
      disabled={disabled}
      title={name}
      aria-label={name}
      aria-pressed={isPressed}
      onClick={() => attempt(onClick)}
    >
      {Icon && <Icon size={18} aria-hidden="true" />}
      {!name && <span>{label}</span>}
    </button>
  );
}

interface FileButtonProps extends Omit<ButtonProps, "onClick"> {
  wantsFolder?: boolean;
  onFiles: (files: File[]) => unknown;
}

export function FileButton({ wantsFolder, onFiles, ...button }: FileButtonProps) {
  const input = useRef<HTMLInputElement>(null);
  function pick() {
    if (!input.current) return;
    input.current.webkitdirectory = Boolean(wantsFolder);
    input.current.click();
  }
  return (
    <>
      <Button {...button} onClick={pick} />
      <input
        ref={input}
        type="file"
        hidden
        onChange={({ currentTarget }) => {
          const files = [...(currentTarget.files ?? [])];
          currentTarget.value = "";
          if (files.length > 0) attempt(() => onFiles(files));
        }}
      />
    </>
  );
}

interface ChoiceProps<Value> {
  label: string;
  hidesLabel?: boolean;
  value: Value;
  /** The picture, if there is one, stands for the name. */
  options: readonly (readonly [value: NoInfer<Value>, name: string, picture?: ComponentChildren])[];
  onChange: (value: Value) => void;
}

/** A row of options, of which one is chosen. */
export function Choice<Value>({ label, hidesLabel, value, options, onChange }: ChoiceProps<Value>) {
  const group = useId();
  return (
    <fieldset class="field">
      <legend class={hidesLabel ? "unseen" : ""}>{label}</legend>
      <div class="choice">
        {options.map(([option, name, picture]) => (
          <label key={name} title={picture ? name : undefined}>
            <input
              type="radio"
              name={group}
              aria-label={name}
              checked={option === value}
              onChange={() => onChange(option)}
            />
            <span>{picture ?? name}</span>
          </label>
        ))}
      </div>
    </fieldset>
  );
}

export function Switch({ label, on }: { label: string; on: Signal<boolean> }) {
  return (
    <label class="switch">
      <input
        type="checkbox"
        checked={on.value}
        onChange={() => {
          on.value = !on.value;
        }}
      />
      {label}
    </label>
  );
}

export const Dot = ({ colour }: { colour: Colour }) => <span class={`dot ${colour}`} role="img" aria-label={colour} />;
