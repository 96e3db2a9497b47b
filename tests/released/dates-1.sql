-- Dates and a name that release 0.1 could not search by, as it stored them. Never change this file.
PRAGMA application_id = 1131572808;
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE games (
        id INTEGER PRIMARY KEY,
        key TEXT NOT NULL UNIQUE,
        listed INTEGER NOT NULL DEFAULT 1,
        open INTEGER NOT NULL DEFAULT 0,
        table_name TEXT NOT NULL DEFAULT '',
        seat INTEGER,
        date TEXT NOT NULL DEFAULT '',
        event TEXT NOT NULL DEFAULT '',
        black TEXT NOT NULL DEFAULT '',
        white TEXT NOT NULL DEFAULT '',
        players TEXT NOT NULL DEFAULT '',
        result TEXT NOT NULL DEFAULT 'unfinished',
        plies INTEGER NOT NULL DEFAULT 0,
        variant TEXT NOT NULL DEFAULT 'english'
    );
INSERT INTO "games" VALUES(1,'5929777a39c14b1ef19697f7ae06e830-1',1,0,'',NULL,'2024','Day first','Player A','Player B','player a
player b','unfinished',4,'english');
INSERT INTO "games" VALUES(2,'8fa0a4d41575fe294bad1813e296bc66-1',1,0,'',NULL,'','UTC only','Player A','Player B','player a
player b','unfinished',4,'english');
INSERT INTO "games" VALUES(3,'4cf30b4d70510cf8da0f5eddaa22069e-1',1,0,'',NULL,'','','A‮nn','','a‮nn
','unfinished',1,'english');
INSERT INTO "games" VALUES(4,'7315f006fad1e40466e3ea93c420bc68-1',1,0,'',NULL,'2024-04-01','','','','
','unfinished',1,'english');
CREATE TABLE journal (
        game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
        number INTEGER NOT NULL,
        line TEXT NOT NULL,
        PRIMARY KEY (game, number)
    ) WITHOUT ROWID;
CREATE TABLE revisions (
        game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
        number INTEGER NOT NULL,
        saved TEXT NOT NULL,
        note TEXT NOT NULL,
        record TEXT NOT NULL,
        PRIMARY KEY (game, number)
    );
INSERT INTO "revisions" VALUES(1,0,'2026-12-26T09:29:58+00:00','imported from dates.pdn','{"variant":"english","optional_jumps":false,"start":"B:W21,22,23,24,25,26,27,28,29,30,31,32:B1,2,3,4,5,6,7,8,9,10,11,12","tags":{"Event":"Day first","Date":"25.03.2024","Black":"Player A","White":"Player B"},"comment":"","entries":[{"move":"11-15"},{"move":"23-19"},{"move":"8-11"},{"move":"22-17"}],"outcome":null}');
INSERT INTO "revisions" VALUES(2,0,'2026-12-26T09:29:58+00:00','imported from dates.pdn','{"variant":"english","optional_jumps":false,"start":"B:W21,22,23,24,25,26,27,28,29,30,31,32:B1,2,3,4,5,6,7,8,9,10,11,12","tags":{"Event":"UTC only","UTCDate":"2024.03.25","Black":"Player A","White":"Player B"},"comment":"","entries":[{"move":"11-15"},{"move":"23-19"},{"move":"8-11"},{"move":"22-17"}],"outcome":null}');
INSERT INTO "revisions" VALUES(3,0,'2026-12-26T09:29:58+00:00','imported from more.pdn','{"variant":"english","optional_jumps":false,"start":"B:W21,22,23,24,25,26,27,28,29,30,31,32:B1,2,3,4,5,6,7,8,9,10,11,12","tags":{"Datum":"25 maart 2024","Black":"A\u202enn"},"comment":"","entries":[{"move":"11-15"}],"outcome":null}');
INSERT INTO "revisions" VALUES(4,0,'2026-12-26T09:29:58+00:00','imported from more.pdn','{"variant":"english","optional_jumps":false,"start":"B:W21,22,23,24,25,26,27,28,29,30,31,32:B1,2,3,4,5,6,7,8,9,10,11,12","tags":{"Date":"2024.04.01"},"comment":"","entries":[{"move":"9-13"}],"outcome":null}');
CREATE TABLE rulings (
        game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
        number INTEGER NOT NULL,
        event TEXT NOT NULL,
        PRIMARY KEY (game, number)
    ) WITHOUT ROWID;
CREATE INDEX open_games ON games (seat) WHERE open;
COMMIT;
