import {
  Boundary,
  CALM_MS,
  Loaded,
  Page,
  queries,
  storeToken,
  useApi,
  useToken,
  whySignedOut,
} from '@heldout/console-kit';
import type { Me } from '@heldout/contracts';
import { views } from '@heldout/views';
import { type ReactNode, useEffect, useRef } from 'react';
import { Link, Route, Switch, useLocation } from 'wouter';
import { ArenaPage } from '../arena/arena-page';
import { ClaimPage } from '../claims/claim-page';
import { ClaimsPage } from '../claims/claims-page';
import { LineagePage } from '../lineage/lineage-page';
import { CallsPage } from '../lists/calls-page';
import { ProposalsPage } from '../lists/proposals-page';
import { SetsPage } from '../lists/sets-page';
import { VerdictsPage } from '../lists/verdicts-page';
import { OverviewPage } from '../overview/overview-page';
import { ProposalPage } from '../propose/proposal-page';
import { ProposePage } from '../propose/propose-page';
import { ReceiptPage } from '../receipt/receipt-page';
import { SweepPage } from '../sweep/sweep-page';
import { SignIn, useSignInLink } from './sign-in';

const DOMAIN_PAGES = views.flatMap(({ pages }) => Object.entries(pages));

export function App() {
  const token = useToken();
  const link = useSignInLink();
  // What one token was shown must not linger for the next.
  useEffect(() => {
    if (token === null) queries.clear();
  }, [token]);
  if (link.isPending) return <Frame>{null}</Frame>;
  if (token !== null) return <SignedIn key={token} />;
  const why = whySignedOut();
  return (
    <Frame>
      <SignIn fault={link.error ?? (why === undefined ? null : new Error(`You were signed out. ${why}`))} />
    </Frame>
  );
}

function SignedIn() {
  // It polls, so that a page with nothing live on it still learns that its token was revoked.
  const me = useApi<Me>('/v1/me', { everyMs: CALM_MS });
  const [location] = useLocation();
  const account = (
    <div className="account">
      {me.data && (
        <span>
          {me.data.name !== me.data.role && <bdi>{me.data.name}</bdi>}{' '}
          <span className="tag">{me.data.role}</span>
        </span>
      )}
      <button onClick={() => storeToken(null)}>Sign out</button>
    </div>
  );
  return (
    <Frame account={account}>
      <Boundary key={location}>
        <Loaded query={me}>{() => <Routes />}</Loaded>
      </Boundary>
    </Frame>
  );
}

function Routes() {
  return (
    <Switch>
      <Route path="/" component={OverviewPage} />
      <Route path="/console" component={OverviewPage} />
      <Route path="/console/arenas/:name">{({ name }) => <ArenaPage name={name} />}</Route>
      <Route path="/console/arenas/:name/propose">{({ name }) => <ProposePage name={name} />}</Route>
      <Route path="/console/arenas/:name/lineage">{({ name }) => <LineagePage name={name} />}</Route>
      <Route path="/console/arenas/:name/claims">{({ name }) => <ClaimsPage name={name} />}</Route>
      <Route path="/console/arenas/:name/verdicts">{({ name }) => <VerdictsPage name={name} />}</Route>
      <Route path="/console/arenas/:name/proposals">{({ name }) => <ProposalsPage name={name} />}</Route>
      <Route path="/console/arenas/:name/calls">{({ name }) => <CallsPage name={name} />}</Route>
      <Route path="/console/arenas/:name/sets">{({ name }) => <SetsPage name={name} />}</Route>
      <Route path="/console/claims/:id">{({ id }) => <ClaimPage id={id} />}</Route>
      <Route path="/console/proposals/:id">{({ id }) => <ProposalPage id={id} />}</Route>
      <Route path="/console/receipts/:id">{({ id }) => <ReceiptPage id={id} />}</Route>
      <Route path="/console/sweeps/:id">{({ id }) => <SweepPage id={id} />}</Route>
      {DOMAIN_PAGES.map(([path, draw]) => (
        <Route key={path} path={path}>
          {draw}
        </Route>
      ))}
      <Route>
        <Page title="No such page">
          <Link href="/">Go to the overview</Link>
        </Page>
      </Route>
    </Switch>
  );
}

function Frame({ account, children }: { account?: ReactNode; children: ReactNode }) {
  const main = useRef<HTMLElement>(null);
  const [location] = useLocation();
  const shown = useRef(location);
  // As a page load would, a new view takes the keyboard and the screen reader to its top.
  useEffect(() => {
    if (shown.current === location) return;
    shown.current = location;
    main.current?.focus();
    scrollTo(0, 0);
  }, [location]);

  return (
    <>
      <header className="masthead">
        <a className="skip" href="#content">
          Skip to the content
        </a>
        <Link className="brand" href="/">
          Heldout
        </Link>
        <a href="/docs">API</a>
        {account}
      </header>
      <main id="content" ref={main} tabIndex={-1}>
        {children}
      </main>
    </>
  );
}
