// Zod tries `new Function` when its first schema is made, which the content security policy forbids and reports.
// It reads this global when it loads, so setting it here keeps Zod itself out of the first page.
Object.assign(globalThis, { __zod_globalConfig: { jitless: true } });
