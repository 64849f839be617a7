// Telling a Compose file that developers run on their own machines from one that is deployed.
import { groupBy } from '../../collections.js';
import { nameOf } from '../../paths.js';
import type { Setting } from './setting.js';

const BACKING_IMAGE =
  /postgres|postgis|pgvector|timescale|mysql|mariadb|mssql|mongo|redis|valkey|memcached|minio|rabbitmq|kafka|redpanda|zookeeper|nats|elastic|opensearch|clickhouse|qdrant|neo4j|temporal|keycloak|jaeger|otel|prometheus|grafana|adminer|pgadmin/;
const STAND_IN_IMAGE = /mailhog|mailpit|maildev|mailcatcher|localstack|azurite|wiremock|emulator|mock/;
/** The working copy, or test data. */
const MOUNTS_SOURCE = /^(\.{1,2}\/?|\.\/(src|app|testdata|tests?|fixtures)(\/[^:]*)?):/;

function showsDevelopment({ keys, value }: Setting): boolean {
  const key = keys.join(' ');
  if (key === 'image') return STAND_IN_IMAGE.test(value);
  if (key === 'stdin_open') return value === 'true';
  if (key === 'volumes') return MOUNTS_SOURCE.test(value);
  if (key === 'command') return /--reload|\b(run dev|runserver|nodemon)\b/.test(value);
  return /(_ENV|ENVIRONMENT|^build target)$/.test(key) && /^(dev|development|local)$/.test(value);
}

/** It runs the working copy, a terminal or a stand-in, or only the databases and queues that the product needs. */
export function isLocalCompose(path: string, settings: Setting[]): boolean {
  if (!/compose/i.test(nameOf(path)) || /prod|staging|deploy|self-?host/i.test(path)) return false;
  const services = [
    ...groupBy(settings, ({ owner }) => (owner?.startsWith('the service') ? owner : undefined)).values(),
  ];
  const isBacking = (service: Setting[]): boolean =>
    service.some(({ keys, value }) => keys[0] === 'image' && BACKING_IMAGE.test(value));
  return settings.some(showsDevelopment) || (services.length > 1 && services.every(isBacking));
}

/** It gives a container power over the machine that it runs on, even a developer's. */
export function reachesTheHost({ keys, value }: Setting): boolean {
  return /^(privileged|cap_add|pid|security_opt)$/.test(keys[0] ?? '') || /docker\.sock|^\/:/.test(value);
}
