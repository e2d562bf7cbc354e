import axe from 'axe-core';
import { expect } from 'vitest';
import type { Dowser } from './launch.ts';

/** Each call of `audit` has axe look at the page in both themes, and adds what is serious to `findings`. */
export async function auditor(dowser: Dowser, page = dowser.page) {
  // Colours are judged at rest, not in the middle of a fade.
  await page.emulateMedia({ reducedMotion: 'reduce' });
  await page.evaluate(axe.source);

  const findings = [];
  async function audit(state: string) {
    for (const theme of ['light', 'dark']) {
      await dowser.setTheme(theme, page);
      // Only the colours differ between the themes.
      const options = {
        resultTypes: ['violations'],
        ...(theme === 'dark' && { runOnly: ['color-contrast', 'link-in-text-block'] }),
      };
      const { violations, passes } = await page.evaluate((given) => window.axe.run(given), options);
      expect(passes.map(({ id }) => id)).toContain('color-contrast');
      for (const { id, impact, nodes } of violations) {
        if (!['serious', 'critical'].includes(impact)) continue;
        findings.push(
          ...nodes.map(
            ({ target, failureSummary }) => `${state}, ${theme}: ${id} ${target} ${failureSummary}`,
          ),
        );
      }
    }
  }
  return { audit, findings };
}
