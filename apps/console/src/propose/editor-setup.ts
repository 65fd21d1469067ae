import { defaultKeymap, history, historyKeymap } from '@codemirror/commands';
import { javascript } from '@codemirror/lang-javascript';
import { python } from '@codemirror/lang-python';
import { bracketMatching, HighlightStyle, indentOnInput, syntaxHighlighting } from '@codemirror/language';
import type { Extension } from '@codemirror/state';
import {
  EditorView,
  highlightActiveLine,
  highlightActiveLineGutter,
  keymap,
  lineNumbers,
} from '@codemirror/view';
import { tags } from '@lezer/highlight';

const LANGUAGES: [names: RegExp, language: () => Extension][] = [
  [/\.[cm]?js$/, () => javascript()],
  [/\.[cm]?ts$/, () => javascript({ typescript: true })],
  [/\.py$/, python],
];

const THEME = EditorView.theme({
  '&': { maxHeight: '28rem', fontSize: '0.85rem' },
  '&.cm-focused': { outline: 'none' },
  '.cm-scroller': { fontFamily: 'var(--mono)' },
  '.cm-content': { minHeight: '8rem', caretColor: 'var(--ink)' },
  '.cm-gutters': { background: 'var(--inset)', color: 'var(--quiet)', borderColor: 'var(--line)' },
  '.cm-activeLine, .cm-activeLineGutter': { background: 'transparent' },
  '&.cm-focused .cm-activeLine, &.cm-focused .cm-activeLineGutter': {
    background: 'var(--wash, var(--inset))',
  },
});

const COLOURS = HighlightStyle.define([
  { tag: tags.keyword, color: 'var(--accent)' },
  { tag: tags.string, color: 'var(--good)' },
  { tag: [tags.number, tags.bool, tags.null], color: 'var(--second)' },
  { tag: tags.comment, color: 'var(--quiet)' },
]);

/** Left to itself, Chromium carries the colour of a replaced selection over as an inline style, which the page's policy forbids. */
const REPLACES_SELECTION = EditorView.domEventHandlers({
  beforeinput({ inputType, data }, view) {
    if (inputType !== 'insertText' || data === null || view.state.selection.main.empty) return false;
    view.dispatch(view.state.replaceSelection(data), { userEvent: 'input.type', scrollIntoView: true });
    return true;
  },
});

/** Tab is left to the browser, so that the keyboard can leave. A file in no known language is prose, and wraps. */
export function extensionsFor(fileName: string): Extension {
  const language = LANGUAGES.find(([names]) => names.test(fileName))?.[1];
  return [
    language?.() ?? EditorView.lineWrapping,
    EditorView.contentAttributes.of({ 'aria-label': fileName, tabindex: '0' }),
    lineNumbers(),
    highlightActiveLine(),
    highlightActiveLineGutter(),
    history(),
    indentOnInput(),
    bracketMatching(),
    keymap.of([...defaultKeymap, ...historyKeymap]),
    syntaxHighlighting(COLOURS),
    REPLACES_SELECTION,
    THEME,
  ];
}
