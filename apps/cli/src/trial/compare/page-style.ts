export const PAGE_STYLE = `
:root { color-scheme: light dark; --line: light-dark(#dde0e6, #2f3542); --quiet: light-dark(#565e6d, #a3abba); --inset: light-dark(#f4f5f7, #1a1e26); }
body { max-width: 70rem; margin: 1.5rem auto; padding: 0 1rem; font: 0.9375rem/1.5 system-ui, sans-serif; overflow-wrap: anywhere; }
h1 { font-size: 1.6rem; } h2 { font-size: 1.2rem; } p, dl { margin: 0.4rem 0; }
ul { padding: 0; list-style: none; } li { padding: 0.5rem 0; border-top: 1px solid var(--line); content-visibility: auto; contain-intrinsic-size: auto 8rem; }
dl { display: grid; grid-template-columns: fit-content(30%) 1fr; gap: 0.15rem 0.75rem; } dd { margin: 0; white-space: pre-wrap; }
dt, .quiet { color: var(--quiet); }
.filters { display: flex; flex-wrap: wrap; align-items: center; gap: 0.5rem; } label, select { max-width: 100%; font: inherit; }
.chip { padding: 0.15rem 0.7rem; border: 1px solid var(--quiet); border-radius: 1rem; cursor: pointer; }
.sides { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(100%, 18rem), 1fr)); gap: 0.5rem; }
.sides > div { padding: 0.2rem 0.6rem; border-radius: 0.4rem; background: var(--inset); }
.badge { padding: 0.05rem 0.55rem; border-radius: 1rem; background: var(--inset); font-size: 0.82rem; font-weight: 600; }
.won .badge { color: light-dark(#0d6636, #74dba0); background: light-dark(#e0f4e8, #14311f); }
.lost .badge { color: light-dark(#ae1c28, #ff9a9f); background: light-dark(#fde8e9, #3c1a1e); }
`;
