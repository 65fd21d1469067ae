import { type ReactNode, useEffect, useId } from 'react';
import { Link } from 'wouter';
import { to } from '../addresses';
import { ArenaHere } from './arena-here';
import { Boundary } from './boundary';

interface PageProps {
  title: string;
  /** The arena that this page lies under. */
  under?: string;
  actions?: ReactNode;
  children: ReactNode;
}

export function Page({ title, under, actions, children }: PageProps) {
  useEffect(() => {
    document.title = [title, under, 'Heldout'].filter(Boolean).join(' · ');
  }, [title, under]);
  return (
    <div className="stack">
      <div className="page-head">
        <div>
          {under && (
            <nav aria-label="Breadcrumb" className="quiet">
              <Link href="/">Overview</Link> / <Link href={to.arena(under)}>{under}</Link>
            </nav>
          )}
          <h1>{title}</h1>
        </div>
        {actions && <div className="row">{actions}</div>}
      </div>
      <ArenaHere value={under}>{children}</ArenaHere>
    </div>
  );
}

export function Card({
  title,
  aside,
  children,
}: {
  title: ReactNode;
  aside?: ReactNode;
  children: ReactNode;
}) {
  const id = useId();
  return (
    <section className="card stack" aria-labelledby={id}>
      <div className="card-head">
        <h2 id={id}>{title}</h2>
        {aside}
      </div>
      <Boundary>{children}</Boundary>
    </section>
  );
}
