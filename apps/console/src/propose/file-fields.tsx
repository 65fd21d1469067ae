import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';
import { Fault, Loading, Text } from '@heldout/console-kit';
import { LIMITS } from '@heldout/contracts';
import { lazy, Suspense, useContext, useState } from 'react';
import type { Schema } from './draft';
import { Complaint, Field } from './field';

// The editor is half as large as all the rest, and only this page needs it.
const CodeEditor = lazy(async () => ({ default: (await import('./code-editor')).CodeEditor }));

type Files = Record<string, string>;

export function FileFields({
  schema,
  files,
  onChange,
}: {
  schema: Schema;
  files: Files;
  onChange: (files: Files) => void;
}) {
  const [newName, setNewName] = useState('');
  const [fault, setFault] = useState<Error>();
  const complaint = useContext(Complaint);
  const known = Object.keys(schema.properties ?? {});
  const holdsOne = schema.maxProperties === 1;
  const add = (added: Files) => onChange(holdsOne ? added : { ...files, ...added });
  const extensionOf = (name: string) => name.slice(name.lastIndexOf('.'));
  const nameFor = (given: string) =>
    holdsOne ? (known.find((name) => extensionOf(name) === extensionOf(given)) ?? given) : given;

  async function load(input: HTMLInputElement) {
    try {
      const texts = await Promise.all(
        [...(input.files ?? [])].map(async (file) => [nameFor(file.name), await textOf(file)] as const),
      );
      if (texts.length > 0) add(Object.fromEntries(texts));
      setFault(undefined);
    } catch (error) {
      setFault(error as Error);
    }
    input.value = '';
  }

  function begin(name: string) {
    if (name !== '' && !Object.hasOwn(files, name))
      add({ [name]: holdsOne ? (Object.values(files)[0] ?? '') : '' });
    setNewName('');
  }

  return (
    <>
      {schema.description && (
        <details>
          <summary>What to write</summary>
          <Text label="What to write">{schema.description}</Text>
        </details>
      )}
      {Object.entries(files).map(([name, text]) => (
        <Field key={name} field={`files.${name}`} label={<bdi>{name}</bdi>}>
          {(props) => (
            <>
              <Suspense fallback={<Loading />}>
                <CodeEditor
                  name={name}
                  text={text}
                  fault={props['aria-invalid'] ? complaint?.problem : undefined}
                  onChange={(changed) => onChange({ ...files, [name]: changed })}
                />
              </Suspense>
              <div>
                <button
                  type="button"
                  onClick={() =>
                    onChange(Object.fromEntries(Object.entries(files).filter(([other]) => other !== name)))
                  }
                >
                  Remove <bdi>{name}</bdi>
                </button>
              </div>
            </>
          )}
        </Field>
      ))}
      <div className="row">
        {known
          .filter((name) => !Object.hasOwn(files, name))
          .map((name) => (
            <button key={name} type="button" onClick={() => begin(name)}>
              Write {name}
            </button>
          ))}
        {schema.additionalProperties !== false && (
          <>
            <input
              aria-label="Name of a new file"
              placeholder="Name of a new file"
              value={newName}
              onChange={({ target }) => setNewName(target.value)}
            />
            <button type="button" onClick={() => begin(newName.trim())}>
              Add
            </button>
          </>
        )}
      </div>
      <label className="field">
        Load from disk
        <input type="file" multiple={!holdsOne} onChange={({ target }) => void load(target)} />
      </label>
      {fault && <Fault error={fault} />}
    </>
  );
}

/** Windows tools write UTF-16 with a byte order mark. Without one, text is UTF-8. */
async function textOf(file: File): Promise<string> {
  if (file.size > LIMITS.strategyBytes)
    throw new Error(`${file.name} is larger than ${LIMITS.strategyBytes} bytes.`);
  const bytes = new Uint8Array(await file.arrayBuffer());
  try {
    return new TextDecoder(getBOMEncoding(bytes) ?? 'utf-8', { fatal: true }).decode(bytes);
  } catch {
    throw new Error(`${file.name} is not UTF-8 or UTF-16 text. Save it as UTF-8.`);
  }
}
