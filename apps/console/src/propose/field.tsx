import type { ApiError } from '@heldout/console-kit';
import { createContext, type ReactNode, useContext, useId } from 'react';
import { complaintInWords } from '../words/complaint';

/** The gate's complaint, and the field that it belongs beside. */
export const Complaint = createContext<{ field: string; problem: ApiError['problem'] } | undefined>(
  undefined,
);

interface FieldProps {
  field: string;
  label: ReactNode;
  help?: string;
  children: (props: { id: string; 'aria-describedby': string; 'aria-invalid': boolean }) => ReactNode;
}

export function Field({ field, label, help, children }: FieldProps) {
  const id = useId();
  const complaint = useContext(Complaint);
  const problem = complaint?.field === field ? complaint.problem : undefined;
  const detail = problem && complaintInWords(problem.detail.replace(`${problem.field ?? ''}: `, ''));
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      {children({ id, 'aria-describedby': `${id}-about`, 'aria-invalid': !!problem })}
      <div id={`${id}-about`}>
        {detail && (
          <p className="complaint" role="alert">
            <span aria-hidden="true">✕</span> {detail} {problem.line !== undefined && problem.hint}
          </p>
        )}
        {help && <p className="quiet">{help}</p>}
      </div>
    </div>
  );
}
