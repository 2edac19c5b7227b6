export function findQueueServer(): string | undefined;
