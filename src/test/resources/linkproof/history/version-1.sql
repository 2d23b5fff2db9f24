-- A history as release 0.1.0 wrote it: three good nights of three nodes, then one with node2 at half speed.
-- Every later release must open it, so it never changes.
PRAGMA foreign_keys=OFF;
BEGIN TRANSACTION;
CREATE TABLE runs (
  id          INTEGER PRIMARY KEY AUTOINCREMENT,
  started     TEXT NOT NULL,
  preset      TEXT NOT NULL,
  version     TEXT NOT NULL,
  verdict     TEXT NOT NULL,
  hosts       INTEGER NOT NULL,
  fingerprint TEXT NOT NULL UNIQUE,
  conclusion  TEXT NOT NULL
);
INSERT INTO runs VALUES(1,'2026-03-01T02:00:00Z','nightly','0.1.0','pass',3,'2654cfb4374058f1bdf3b75a051e496b128e0e8ed8e856ade84101f71f6cd4c8','{"verdict":"pass","speed_judged":true,"unproven":0,"hosts":[{"host":"node0","status":"good"},{"host":"node1","status":"good"},{"host":"node2","status":"good"}],"findings":[],"notes":["History: no baseline yet in bandwidth, latency, load for any NIC; one forms from 3 good runs with the same settings."],"timings":[]}');
INSERT INTO runs VALUES(2,'2026-03-02T02:00:00Z','nightly','0.1.0','pass',3,'85d5ae43be39be5dad92698bbe4fb27b1cce623cda260d911f99d1eac1cbe7af','{"verdict":"pass","speed_judged":true,"unproven":0,"hosts":[{"host":"node0","status":"good"},{"host":"node1","status":"good"},{"host":"node2","status":"good"}],"findings":[],"notes":["History: no baseline yet in bandwidth, latency, load for any NIC; one forms from 3 good runs with the same settings."],"timings":[]}');
INSERT INTO runs VALUES(3,'2026-03-03T02:00:00Z','nightly','0.1.0','pass',3,'ff9db0f3cf608adbfd640574f6312642f8aa5bf40f16d4a169c70ff3ac391f1b','{"verdict":"pass","speed_judged":true,"unproven":0,"hosts":[{"host":"node0","status":"good"},{"host":"node1","status":"good"},{"host":"node2","status":"good"}],"findings":[],"notes":["History: no baseline yet in bandwidth, latency, load for any NIC; one forms from 3 good runs with the same settings."],"timings":[]}');
INSERT INTO runs VALUES(4,'2026-03-04T02:00:00Z','nightly','0.1.0','fail',3,'06781e403e2b427aad077b4b451e64b784a1f56d0f0f681a2a38e431d3cfefec','{"verdict":"fail","speed_judged":true,"unproven":0,"hosts":[{"host":"node0","status":"good"},{"host":"node1","status":"good"},{"host":"node2","status":"bad"}],"findings":[{"id":"regression:slow/node2/nic0","kind":"regression","cause":"slow","severity":"fail","rank":2,"host":"node2","nic":"nic0","rail":0,"direction":"both","suspects":[],"message":"node2 nic0 receives at 23.82 GB/s in bandwidth (1M writes), the best of 2 readings: 49% of its baseline of 47.82 GB/s. The drop also shows in load (1M writes). No change of card, firmware, rate, PCIe link, MTU or UCX is on record since the last good run, on 2026-03-03. Check its cable, switch port and PCIe slot. If the drop is intended, `linkproof history accept` makes it the new normal.","age":{"state":"new","since":"2026-03-04T02:00:00Z"}}],"notes":["History: 3 NICs compared with their baselines."],"timings":[]}');
CREATE TABLE series (
  id            INTEGER PRIMARY KEY,
  stage         TEXT NOT NULL,
  pattern       TEXT NOT NULL,
  measure       TEXT NOT NULL,
  op            TEXT NOT NULL,
  transport     TEXT NOT NULL,
  message_bytes INTEGER NOT NULL,
  settings      TEXT NOT NULL,
  UNIQUE (stage, pattern, measure, op, transport, message_bytes, settings)
);
INSERT INTO series VALUES(1,'bandwidth','partners','bytes_per_second','write','rdma',1048576,'pairs=rail');
INSERT INTO series VALUES(2,'latency','partners','latency_ns','write','rdma',8,'pairs=rail');
INSERT INTO series VALUES(3,'load','ring','bytes_per_second','write','rdma',1048576,'measure=load pairs=rail');
CREATE TABLE hosts (
  host      TEXT PRIMARY KEY,
  last_seen TEXT NOT NULL
) WITHOUT ROWID;
INSERT INTO hosts VALUES('node0','2026-03-04T02:00:00Z');
INSERT INTO hosts VALUES('node1','2026-03-04T02:00:00Z');
INSERT INTO hosts VALUES('node2','2026-03-04T02:00:00Z');
CREATE TABLE nics (
  id   INTEGER PRIMARY KEY,
  host TEXT NOT NULL,
  nic  TEXT NOT NULL,
  UNIQUE (host, nic)
);
INSERT INTO nics VALUES(1,'node0','nic0');
INSERT INTO nics VALUES(2,'node1','nic0');
INSERT INTO nics VALUES(3,'node2','nic0');
CREATE TABLE hardware (
  nic                  INTEGER NOT NULL REFERENCES nics,
  since                TEXT NOT NULL,
  guid                 TEXT,
  firmware             TEXT,
  rate_bits_per_second INTEGER,
  pcie                 TEXT,
  mtu                  INTEGER,
  ucx                  TEXT
);
INSERT INTO hardware VALUES(1,'2026-03-01T02:00:00Z','7e4c99a','28.39',400000000000,'x16 at 32.0 GT/s',NULL,'1.22.0');
INSERT INTO hardware VALUES(2,'2026-03-01T02:00:00Z','999a239','28.39',400000000000,'x16 at 32.0 GT/s',NULL,'1.22.0');
INSERT INTO hardware VALUES(3,'2026-03-01T02:00:00Z','b4e7ad8','28.39',400000000000,'x16 at 32.0 GT/s',NULL,'1.22.0');
CREATE TABLE figures (
  run     INTEGER NOT NULL REFERENCES runs,
  series  INTEGER NOT NULL REFERENCES series,
  nic     INTEGER NOT NULL REFERENCES nics,
  sending INTEGER NOT NULL,
  value   INTEGER,
  passed  INTEGER NOT NULL,
  PRIMARY KEY (run, series, nic, sending)
) WITHOUT ROWID;
INSERT INTO figures VALUES(1,1,1,0,47713178267,1);
INSERT INTO figures VALUES(1,1,1,1,47815109191,1);
INSERT INTO figures VALUES(1,1,2,0,47868022096,1);
INSERT INTO figures VALUES(1,1,2,1,47694039636,1);
INSERT INTO figures VALUES(1,1,3,0,47815109191,1);
INSERT INTO figures VALUES(1,1,3,1,47868022096,1);
INSERT INTO figures VALUES(1,2,1,0,1502,1);
INSERT INTO figures VALUES(1,2,1,1,1502,1);
INSERT INTO figures VALUES(1,2,2,0,1502,1);
INSERT INTO figures VALUES(1,2,2,1,1508,1);
INSERT INTO figures VALUES(1,2,3,0,1506,1);
INSERT INTO figures VALUES(1,2,3,1,1502,1);
INSERT INTO figures VALUES(1,3,1,0,47935708877,1);
INSERT INTO figures VALUES(1,3,1,1,47607697406,1);
INSERT INTO figures VALUES(1,3,2,0,47607697406,1);
INSERT INTO figures VALUES(1,3,2,1,47747184271,1);
INSERT INTO figures VALUES(1,3,3,0,47747184271,1);
INSERT INTO figures VALUES(1,3,3,1,47935708877,1);
INSERT INTO figures VALUES(2,1,1,0,47900296876,1);
INSERT INTO figures VALUES(2,1,1,1,47649178468,1);
INSERT INTO figures VALUES(2,1,2,0,47537421697,1);
INSERT INTO figures VALUES(2,1,2,1,47900296876,1);
INSERT INTO figures VALUES(2,1,3,0,47649178468,1);
INSERT INTO figures VALUES(2,1,3,1,47809356316,1);
INSERT INTO figures VALUES(2,2,1,0,1500,1);
INSERT INTO figures VALUES(2,2,1,1,1504,1);
INSERT INTO figures VALUES(2,2,2,0,1506,1);
INSERT INTO figures VALUES(2,2,2,1,1502,1);
INSERT INTO figures VALUES(2,2,3,0,1504,1);
INSERT INTO figures VALUES(2,2,3,1,1500,1);
INSERT INTO figures VALUES(2,3,1,0,47768770415,1);
INSERT INTO figures VALUES(2,3,1,1,47642887447,1);
INSERT INTO figures VALUES(2,3,2,0,47722991875,1);
INSERT INTO figures VALUES(2,3,2,1,47768770415,1);
INSERT INTO figures VALUES(2,3,3,0,47642887447,1);
INSERT INTO figures VALUES(2,3,3,1,47722991875,1);
INSERT INTO figures VALUES(3,1,1,0,47643284295,1);
INSERT INTO figures VALUES(3,1,1,1,47890484193,1);
INSERT INTO figures VALUES(3,1,2,0,47985353650,1);
INSERT INTO figures VALUES(3,1,2,1,47761525155,1);
INSERT INTO figures VALUES(3,1,3,0,47890484193,1);
INSERT INTO figures VALUES(3,1,3,1,47985353650,1);
INSERT INTO figures VALUES(3,2,1,0,1509,1);
INSERT INTO figures VALUES(3,2,1,1,1507,1);
INSERT INTO figures VALUES(3,2,2,0,1503,1);
INSERT INTO figures VALUES(3,2,2,1,1506,1);
INSERT INTO figures VALUES(3,2,3,0,1506,1);
INSERT INTO figures VALUES(3,2,3,1,1503,1);
INSERT INTO figures VALUES(3,3,1,0,47881142880,1);
INSERT INTO figures VALUES(3,3,1,1,47537317303,1);
INSERT INTO figures VALUES(3,3,2,0,47537317303,1);
INSERT INTO figures VALUES(3,3,2,1,47704012005,1);
INSERT INTO figures VALUES(3,3,3,0,47704012005,1);
INSERT INTO figures VALUES(3,3,3,1,47881142880,1);
INSERT INTO figures VALUES(4,1,1,0,47967782395,1);
INSERT INTO figures VALUES(4,1,1,1,47612796692,1);
INSERT INTO figures VALUES(4,1,2,0,47612796692,1);
INSERT INTO figures VALUES(4,1,2,1,47967782395,1);
INSERT INTO figures VALUES(4,1,3,0,23824546231,1);
INSERT INTO figures VALUES(4,1,3,1,23963343935,1);
INSERT INTO figures VALUES(4,2,1,0,1515,1);
INSERT INTO figures VALUES(4,2,1,1,1507,1);
INSERT INTO figures VALUES(4,2,2,0,1507,1);
INSERT INTO figures VALUES(4,2,2,1,1515,1);
INSERT INTO figures VALUES(4,2,3,0,3009,1);
INSERT INTO figures VALUES(4,2,3,1,3015,1);
INSERT INTO figures VALUES(4,3,1,0,47725598135,1);
INSERT INTO figures VALUES(4,3,1,1,23786253679,1);
INSERT INTO figures VALUES(4,3,2,0,23834212939,1);
INSERT INTO figures VALUES(4,3,2,1,47725598135,1);
INSERT INTO figures VALUES(4,3,3,0,23786253679,1);
INSERT INTO figures VALUES(4,3,3,1,23834212939,1);
CREATE TABLE medians (
  series   INTEGER NOT NULL REFERENCES series,
  run      INTEGER NOT NULL REFERENCES runs,
  value    INTEGER NOT NULL,
  baseline INTEGER,
  PRIMARY KEY (series, run)
) WITHOUT ROWID;
INSERT INTO medians VALUES(1,1,47815109191,NULL);
INSERT INTO medians VALUES(1,2,47729267392,NULL);
INSERT INTO medians VALUES(1,3,47890484193,NULL);
INSERT INTO medians VALUES(1,4,47612796692,47815109191);
INSERT INTO medians VALUES(2,1,1502,NULL);
INSERT INTO medians VALUES(2,2,1503,NULL);
INSERT INTO medians VALUES(2,3,1506,NULL);
INSERT INTO medians VALUES(2,4,1515,1503);
INSERT INTO medians VALUES(3,1,47747184271,NULL);
INSERT INTO medians VALUES(3,2,47722991875,NULL);
INSERT INTO medians VALUES(3,3,47704012005,NULL);
INSERT INTO medians VALUES(3,4,23834212939,47725598138);
CREATE TABLE baselines (
  series    INTEGER NOT NULL REFERENCES series,
  nic       INTEGER NOT NULL REFERENCES nics,
  sending   INTEGER NOT NULL,
  earliest  TEXT NOT NULL,
  recent    TEXT NOT NULL,
  last_good INTEGER NOT NULL,
  accepted  INTEGER NOT NULL,
  doubted   INTEGER NOT NULL,
  PRIMARY KEY (series, nic, sending)
) WITHOUT ROWID;
INSERT INTO baselines VALUES(1,1,0,'[47713178267, 47900296876, 47643284295]','[47713178267, 47900296876, 47643284295, 47967782395]',1772589600,0,0);
INSERT INTO baselines VALUES(1,1,1,'[47815109191, 47649178468, 47890484193]','[47815109191, 47649178468, 47890484193, 47612796692]',1772589600,0,0);
INSERT INTO baselines VALUES(1,2,0,'[47868022096, 47537421697, 47985353650]','[47868022096, 47537421697, 47985353650, 47612796692]',1772589600,0,0);
INSERT INTO baselines VALUES(1,2,1,'[47694039636, 47900296876, 47761525155]','[47694039636, 47900296876, 47761525155, 47967782395]',1772589600,0,0);
INSERT INTO baselines VALUES(1,3,0,'[47815109191, 47649178468, 47890484193]','[47815109191, 47649178468, 47890484193]',1772503200,0,1);
INSERT INTO baselines VALUES(1,3,1,'[47868022096, 47809356316, 47985353650]','[47868022096, 47809356316, 47985353650]',1772503200,0,1);
INSERT INTO baselines VALUES(2,1,0,'[1502, 1500, 1509]','[1502, 1500, 1509, 1515]',1772589600,0,0);
INSERT INTO baselines VALUES(2,1,1,'[1502, 1504, 1507]','[1502, 1504, 1507, 1507]',1772589600,0,0);
INSERT INTO baselines VALUES(2,2,0,'[1502, 1506, 1503]','[1502, 1506, 1503, 1507]',1772589600,0,0);
INSERT INTO baselines VALUES(2,2,1,'[1508, 1502, 1506]','[1508, 1502, 1506, 1515]',1772589600,0,0);
INSERT INTO baselines VALUES(2,3,0,'[1506, 1504, 1506]','[1506, 1504, 1506]',1772503200,0,0);
INSERT INTO baselines VALUES(2,3,1,'[1502, 1500, 1503]','[1502, 1500, 1503]',1772503200,0,0);
INSERT INTO baselines VALUES(3,1,0,'[47935708877, 47768770415, 47881142880]','[47935708877, 47768770415, 47881142880, 47725598135]',1772589600,0,0);
INSERT INTO baselines VALUES(3,1,1,'[47607697406, 47642887447, 47537317303]','[47607697406, 47642887447, 47537317303]',1772503200,0,1);
INSERT INTO baselines VALUES(3,2,0,'[47607697406, 47722991875, 47537317303]','[47607697406, 47722991875, 47537317303]',1772503200,0,1);
INSERT INTO baselines VALUES(3,2,1,'[47747184271, 47768770415, 47704012005]','[47747184271, 47768770415, 47704012005, 47725598135]',1772589600,0,0);
INSERT INTO baselines VALUES(3,3,0,'[47747184271, 47642887447, 47704012005]','[47747184271, 47642887447, 47704012005]',1772503200,0,1);
INSERT INTO baselines VALUES(3,3,1,'[47935708877, 47722991875, 47881142880]','[47935708877, 47722991875, 47881142880]',1772503200,0,1);
CREATE TABLE findings (
  id         TEXT NOT NULL,
  first_seen TEXT NOT NULL,
  last_seen  TEXT NOT NULL,
  closed     TEXT,
  closed_by  TEXT,
  finding    TEXT NOT NULL,
  terms      TEXT NOT NULL
);
INSERT INTO findings VALUES('regression:slow/node2/nic0','2026-03-04T02:00:00Z','2026-03-04T02:00:00Z',NULL,NULL,'{"id":"regression:slow/node2/nic0","kind":"regression","cause":"slow","severity":"fail","rank":2,"host":"node2","nic":"nic0","rail":0,"direction":"both","suspects":[],"message":"node2 nic0 receives at 23.82 GB/s in bandwidth (1M writes), the best of 2 readings: 49% of its baseline of 47.82 GB/s. The drop also shows in load (1M writes). No change of card, firmware, rate, PCIe link, MTU or UCX is on record since the last good run, on 2026-03-03. Check its cable, switch port and PCIe slot. If the drop is intended, `linkproof history accept` makes it the new normal."}','{"series":[{"stage":"bandwidth","pattern":"partners","measure":"bytes_per_second","op":"write","transport":"rdma","message_bytes":1048576,"settings":"pairs=rail"},{"stage":"load","pattern":"ring","measure":"bytes_per_second","op":"write","transport":"rdma","message_bytes":1048576,"settings":"measure=load pairs=rail"}],"criteria":[],"parts":[{"rank":2,"host":"node2","nic":"nic0","direction":"both"}]}');
DELETE FROM sqlite_sequence;
INSERT INTO sqlite_sequence VALUES('runs',4);
CREATE UNIQUE INDEX open_findings ON findings (id) WHERE closed IS NULL;
CREATE VIEW measurements AS
SELECT runs.id AS run, started, stage, measure, op, message_bytes, host, nics.nic AS nic,
       CASE WHEN sending THEN 'send' ELSE 'receive' END AS direction, value, passed
FROM runs CROSS JOIN series CROSS JOIN nics
JOIN figures ON figures.run = runs.id AND figures.series = series.id AND figures.nic = nics.id;
COMMIT;
PRAGMA application_id = 1282101350;
PRAGMA user_version = 1;
