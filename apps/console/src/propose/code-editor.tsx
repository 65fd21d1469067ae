import { EditorState, Transaction } from '@codemirror/state';
import { EditorView } from '@codemirror/view';
import { useEffect, useEffectEvent, useRef } from 'react';
import { extensionsFor } from './editor-setup';

interface Props {
  name: string;
  text: string;
  /** The gate's complaint about this file. Lines and columns count from 1. */
  fault: { line?: number; column?: number } | undefined;
  onChange: (text: string) => void;
}

export function CodeEditor({ name, text, fault, onChange }: Props) {
  const host = useRef<HTMLDivElement>(null);
  const editor = useRef<EditorView>(null);
  const onEdit = useEffectEvent(onChange);

  useEffect(() => {
    // The content security policy forbids a style element. In a shadow root the editor builds its sheets by script.
    const root = host.current!.shadowRoot ?? host.current!.attachShadow({ mode: 'open' });
    const reportEdits = EditorView.updateListener.of(({ docChanged, state, transactions }) => {
      if (docChanged && !transactions.some((each) => each.annotation(Transaction.remote)))
        onEdit(state.doc.toString());
    });
    const view = new EditorView({
      root,
      parent: root,
      state: EditorState.create({ extensions: [extensionsFor(name), reportEdits] }),
    });
    editor.current = view;
    return () => view.destroy();
  }, [name]);

  useEffect(() => {
    const view = editor.current!;
    const { doc } = view.state;
    if (doc.eq(view.state.toText(text))) return;
    view.dispatch({
      changes: { from: 0, to: doc.length, insert: text },
      annotations: [Transaction.remote.of(true), Transaction.addToHistory.of(false)],
    });
  }, [name, text]);

  useEffect(() => {
    if (!fault) return;
    const view = editor.current!;
    const { line = 1, column = 1 } = fault;
    const { from, to } = view.state.doc.line(Math.min(line, view.state.doc.lines));
    const anchor = Math.min(from + column - 1, to);
    view.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: 'center' }) });
    view.focus();
  }, [fault]);

  return <div ref={host} className={fault ? 'editor at-fault' : 'editor'} />;
}
