import { X } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { show } from "../state/view";
import { Button } from "./controls";
import { NoticeBar } from "./notice_bar";

interface Props {
  title: string;
  buttons?: ComponentChildren;
  children?: ComponentChildren;
}

export function Modal({ title, buttons, children }: Props) {
  const element = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const opener = document.activeElement;
    element.current?.showModal();
    element.current?.focus();
    return () => void setTimeout(() => opener instanceof HTMLElement && opener.focus({ preventScroll: true }));
  }, []);
  return (
    <dialog
      ref={element}
      class="card"
      aria-label={title}
      tabIndex={-1}
      onClose={() => show(null)}
      onPointerDown={({ target }) => target === element.current && show(null)}
    >
      <div class="column sheet">
        <header class="row">
          <h2 class="wide">{title}</h2>
          <Button kind="icon" icon={X} label="Close" onClick={() => show(null)} />
        </header>
        <NoticeBar isInDialog />
        {children && <div class="column form">{children}</div>}
        {buttons && <div class="row footer">{buttons}</div>}
      </div>
    </dialog>
  );
}
