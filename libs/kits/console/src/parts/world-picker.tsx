import type { SubmitEvent } from 'react';

export const seedAfter = (seed: string): string => String(/^\d{1,9}$/.test(seed) ? Number(seed) + 1 : 1);

export function WorldPicker({ seed, open }: { seed: string; open: (seed: string) => void }) {
  function openTyped(event: SubmitEvent<HTMLFormElement>) {
    event.preventDefault();
    open(new FormData(event.currentTarget).get('seed') as string);
  }
  return (
    <>
      <form className="row" onSubmit={openTyped}>
        <label className="inline">
          Seed <input key={seed} name="seed" defaultValue={seed} size={8} required />
        </label>
        <button>Open</button>
      </form>
      <button onClick={() => open(seedAfter(seed))}>Next world</button>
    </>
  );
}
