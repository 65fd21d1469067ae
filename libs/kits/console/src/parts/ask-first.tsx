import { useMutation } from '@tanstack/react-query';
import { type ReactNode, useId, useRef } from 'react';
import { Fault } from './loaded';

interface Props {
  question: string;
  cost: string;
  /** The button that goes ahead. */
  yes: string;
  run: () => Promise<unknown>;
  children: ReactNode;
}

/** A button for an act that cannot be taken back. It says what that costs, and the keyboard starts on "no". */
export function AskFirst({ question, cost, yes, run, children }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  const id = useId();
  const close = () => dialog.current?.close();
  const { mutate, reset, isPending, error } = useMutation({ mutationFn: run, onSuccess: close });
  return (
    <>
      <button type="button" onClick={() => dialog.current!.showModal()}>
        {children}
      </button>
      <dialog
        ref={dialog}
        role="alertdialog"
        aria-labelledby={id}
        aria-describedby={`${id}-cost`}
        onClose={reset}
      >
        <div className="stack">
          <h2 id={id}>{question}</h2>
          <p id={`${id}-cost`}>{cost}</p>
          {error && <Fault error={error} />}
          <div className="row">
            <button type="button" onClick={close}>
              No, go back
            </button>
            <button
              type="button"
              className="primary"
              aria-disabled={isPending}
              onClick={() => !isPending && mutate()}
            >
              {yes}
            </button>
          </div>
        </div>
      </dialog>
    </>
  );
}
