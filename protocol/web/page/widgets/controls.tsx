// Buttons and other small controls.

import type { Signal } from "@preact/signals";
import type { LucideIcon } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useId, useRef } from "preact/hooks";
import type { Colour } from "../../binding/calls";
import { attempt } from "../state/notices";

interface ButtonProps {
  label: string;
  icon?: LucideIcon | string;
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
      {typeof Icon === "string" ? Icon : Icon && <Icon size={18} aria-hidden="true" />}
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
  return (
    <>
      <Button {...button} onClick={() => input.current?.click()} />
      <input
        ref={input}
        type="file"
        hidden
        // Preact's types lack this property.
        {...{ webkitdirectory: wantsFolder }}
        onChange={({ currentTarget }) => {
          const files = [...(currentTarget.files ?? [])];
          currentTarget.value = "";
          if (files.length > 0) attempt(() => onFiles(files));
        }}
      />
    </>
  );
}

/** What a control shows, and the way to change it. */
interface Binding<Value> {
  value: Value;
  onChange: (value: Value) => void;
}

export const boundTo = <Value,>(signal: Signal<Value>): Binding<Value> => ({
  value: signal.value,
  onChange: (value) => {
    signal.value = value;
  },
});

/** The binding of one field of an object. */
export const fieldOf = <Whole, Key extends keyof Whole>({ value: whole, onChange }: Binding<Whole>, key: Key) => ({
  value: whole[key],
  onChange: (value: Whole[Key]) => onChange({ ...whole, [key]: value }),
});

/** The picture, if there is one, stands for the name. */
type Option<Value> = readonly [value: Value, name: string, picture?: ComponentChildren];

export const named = <Value extends string>(names: Record<Value, string>) => Object.entries(names) as [Value, string][];
export const upTo = (last: number) => Array.from({ length: last }, (_, at): Option<number> => [at + 1, `${at + 1}`]);

interface ChoiceProps<Value> extends Binding<Value> {
  label: string;
  hidesLabel?: boolean;
  options: readonly Option<NoInfer<Value>>[];
}

/** A row of options, of which one is chosen. */
export function Choice<Value>({ label, hidesLabel, value, options, onChange }: ChoiceProps<Value>) {
  const group = useId();
  return (
    <fieldset class="field">
      <legend class={hidesLabel ? "unseen" : "note"}>{label}</legend>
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

type SelectProps<Value> = ChoiceProps<Value> & { isDisabled?: (option: Value) => boolean };

export function Select<Value extends string>({ label, value, options, onChange, isDisabled }: SelectProps<Value>) {
  return (
    <select aria-label={label} value={value} onChange={({ currentTarget }) => onChange(currentTarget.value as Value)}>
      {options.map(([option, name]) => (
        <option key={option} value={option} disabled={isDisabled?.(option)}>
          {name}
        </option>
      ))}
    </select>
  );
}

export function Switch({ label, value, onChange }: Binding<boolean> & { label: string }) {
  return (
    <label class="row switch">
      <input type="checkbox" checked={value} onChange={() => onChange(!value)} />
      {label}
    </label>
  );
}

export const Dot = ({ colour }: { colour: Colour }) => <span class={`dot ${colour}`} role="img" aria-label={colour} />;
