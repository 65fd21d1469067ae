import { Action, Badge, Fault, request } from '@heldout/console-kit';
import type { PublicKey } from '@heldout/contracts';
import { useState } from 'react';
import { type Bundle, type Check, checkReceipt, publicKeysIn } from './checks';

export function Unverifiable({ error, retry }: { error: Error; retry: () => void }) {
  return (
    <div role="status" aria-label="Verification" className="stack tight">
      <p>
        <Badge word="not verified" /> Its evidence could not be loaded, so the verdict cannot be checked.
      </p>
      <Fault error={error} retry={retry} />
    </div>
  );
}

export function Verification(bundle: Bundle) {
  const [ownPem, setOwnPem] = useState('');
  const [result, setResult] = useState<{ checks: Check[]; isOwnKey: boolean; of: unknown[] }>();
  const shown = [bundle.receipt, bundle.registration, bundle.evidence];

  async function verify() {
    setResult(undefined);
    const isOwnKey = ownPem.trim() !== '';
    const pem = isOwnKey
      ? ownPem
      : (await request<{ items: PublicKey[] }>('/v1/keys')).items
          .map(({ publicKeyPem }) => publicKeyPem)
          .join('\n');
    const keys = publicKeysIn(pem);
    if (keys.length === 0)
      throw new Error('That is not an Ed25519 public key in PEM, as "heldout keys" prints.');
    setResult({ checks: checkReceipt(bundle, keys), isOwnKey, of: shown });
  }

  const hasFailed = result?.checks.some(({ outcome }) => outcome === 'failed');
  return (
    <>
      <p>
        Receipt <code>{bundle.id}</code>
      </p>
      <details>
        <summary>Use a key that you already trust</summary>
        <label className="field">
          Public key
          <textarea
            rows={3}
            spellCheck={false}
            value={ownPem}
            onChange={({ target }) => setOwnPem(target.value)}
          />
        </label>
      </details>
      <div>
        <Action run={verify}>Verify in this browser</Action>
      </div>
      <div role="status" aria-label="Verification" className="stack tight">
        {result && (
          <>
            <p>
              <Badge word={hasFailed ? 'failed' : bundle.evidence ? 'verified' : 'signature verified'} />{' '}
              <strong>{hasFailed ? 'Do not trust this page.' : 'The receipt is intact.'}</strong>
              {!hasFailed &&
                !bundle.evidence &&
                ' Its scores are hidden from this token, so its verdict was not checked.'}
              {result.of.some((part, index) => part !== shown[index]) &&
                ' The page has changed since: verify again.'}
            </p>
            <ul className="plain">
              {result.checks.map(({ claim, outcome }) => (
                <li key={claim}>
                  <Badge word={outcome} /> {claim}
                </li>
              ))}
            </ul>
            <p className="quiet">
              The key was {result.isOwnKey ? 'yours' : "the gate's own word"}, and this page came from the
              gate. To trust neither, and to check the whole chain, use <code>heldout verify</code> on an
              export.
            </p>
          </>
        )}
      </div>
    </>
  );
}
