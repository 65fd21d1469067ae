import { Arena } from './api';
import { settled } from './browser';

export const MARKUP = '<img src=x onerror=alert(1)><script>alert(2)</script>';

export const button = (page, name) => page.getByRole('button', { name, exact: true });
export const textOf = (page) => settled(page).then(() => page.locator('main').innerText());

export async function verify(page) {
  await settled(page);
  await button(page, 'Verify in this browser').click();
  const result = page.getByRole('status', { name: 'Verification' });
  await result.getByRole('list').waitFor();
  return result.innerText();
}

/** Gives the causal arena a promotion with a dissent, a refusal and a sweep. */
export async function fillCausal(api) {
  const causal = new Arena(api, 'causal');
  const promotion = await causal.judge({ samples_per_arm: 200 }, { name: 'half the rows' });
  await causal.judge({ max_experiments: 1 });
  const sweep = await causal.sweep({ grid: { samples_per_arm: [25, 100, 400] }, cases: 200, seed: 1 });
  const auditor = await api.withRole('auditor');
  await auditor.post(`/v1/receipts/${promotion.id}/audits`, {
    computed: { outcome: 'dissent', findings: [{ check: 'x', message: MARKUP }] },
  });
  return { promotion, sweep };
}

export const rowsOf = (page, name) => page.getByRole('table', { name }).getByRole('row').allInnerTexts();
export const card = (page, name) => page.getByRole('region', { name, exact: true });
export const link = (page, name) => page.getByRole('link', { name, exact: true });

/** Presses a button that asks first, agrees, and returns what it said of the cost. */
export async function agreeTo(page, name, yes) {
  await button(page, name).click();
  const cost = await page.getByRole('alertdialog').innerText();
  await button(page, yes).click();
  return cost;
}
