import { asText, type Schema } from './draft';
import { Field } from './field';

const LARGEST_STATED_BOUND = 1e15;

export function KnobField({
  name,
  schema,
  text,
  onChange,
}: {
  name: string;
  schema: Schema;
  text: string;
  onChange: (text: string) => void;
}) {
  const { type, minimum = -Infinity, maximum = Infinity, description = '' } = schema;
  const options = (schema.enum ?? (type === 'boolean' ? [true, false] : undefined))?.map((value) =>
    asText(value, schema),
  );
  const range =
    Math.max(-minimum, maximum) < LARGEST_STATED_BOUND
      ? ` ${type === 'integer' ? 'A whole number from' : 'From'} ${minimum} to ${maximum}.`
      : '';
  const bound = {
    value: text,
    onChange: ({ target }: { target: { value: string } }) => onChange(target.value),
  };
  return (
    <Field field={`params.${name}`} label={name} help={description + range}>
      {(props) => {
        if (options) {
          return (
            <select {...props} {...bound}>
              {[...new Set([...options, text])].map((option) => (
                <option key={option}>{option}</option>
              ))}
            </select>
          );
        }
        // Not type="number", which hides what was typed when it cannot read it.
        if (type === 'integer' || type === 'number')
          return (
            <input {...props} {...bound} autoComplete="off" inputMode={minimum >= 0 ? 'decimal' : 'text'} />
          );
        return <textarea {...props} {...bound} rows={2} />;
      }}
    </Field>
  );
}
