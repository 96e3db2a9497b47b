-- A game store of format 2. Never change this file.
PRAGMA application_id = 1131572808;
PRAGMA user_version = 2;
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
INSERT INTO "games" VALUES(1,'f95571a4f7a68f7e513cfd902aca4b6c-1',1,0,'',NULL,'','Club night','Player A','Player B','player a
player b','unfinished',4,'english');
INSERT INTO "games" VALUES(2,'05a6fe6199a1dd838ef220ea305f4c98-1',1,0,'',NULL,'2024-03-25','','','','
','black',1,'english');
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
INSERT INTO "revisions" VALUES(1,0,'2026-12-26T09:29:59+00:00','imported from move-numbers.pdn','{"variant":"english","optional_jumps":false,"start":"W:W21,30,32:B1,3,5","tags":{"Event":"Club night","Black":"Player A","White":"Player B"},"comment":"","entries":[{"move":"32-28"},{"move":"5-9"},{"move":"30-26"},{"move":"3-7"}],"outcome":null,"first_move":23}');
INSERT INTO "revisions" VALUES(2,0,'2026-12-26T09:29:59+00:00','imported from -','{"variant":"english","optional_jumps":false,"start":"B:W21,22,23,24,25,26,27,28,29,30,31,32:B1,2,3,4,5,6,7,8,9,10,11,12","tags":{"Date":"25.03.2024"},"comment":"","entries":[{"move":"11-15"}],"outcome":["black","time"]}');
CREATE TABLE rulings (
        game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
        number INTEGER NOT NULL,
        event TEXT NOT NULL,
        PRIMARY KEY (game, number)
    ) WITHOUT ROWID;
CREATE INDEX open_games ON games (seat) WHERE open;
COMMIT;
