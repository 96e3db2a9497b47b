-- Names and events that format 2 could not search by, as it stored them. Never change this file.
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
INSERT INTO "games" VALUES(1,'be8e20b9962f60d2aa53a31039c5175e-1',1,0,'',NULL,'2024','Tromsø Open','Kari Østby','Pat O''Neil','kari østby
pat o''neil','black',2,'english');
INSERT INTO "games" VALUES(2,'7d76279daf24a488cfcbe653b460d1df-1',1,0,'',NULL,'2024-03','St John’s Cup','Michał Weiß','Đorđe D’Arcy','michał weiss
đorđe d’arcy','unfinished',2,'english');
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
INSERT INTO "revisions" VALUES(1,0,'2026-12-27T11:24:42+00:00','imported from games_names.pdn','{"variant":"english","optional_jumps":false,"start":"B:W21,22,23,24,25,26,27,28,29,30,31,32:B1,2,3,4,5,6,7,8,9,10,11,12","tags":{"Event":"Troms\u00f8 Open","Black":"Kari \u00d8stby","White":"Pat O''Neil","Date":"2024.??.??"},"comment":"","entries":[{"move":"11-15"},{"move":"23-19"}],"outcome":["black",""]}');
INSERT INTO "revisions" VALUES(2,0,'2026-12-27T11:24:42+00:00','imported from games_names.pdn','{"variant":"english","optional_jumps":false,"start":"B:W21,22,23,24,25,26,27,28,29,30,31,32:B1,2,3,4,5,6,7,8,9,10,11,12","tags":{"Event":"St John\u2019s Cup","Black":"Micha\u0142 Wei\u00df","White":"\u0110or\u0111e D\u2019Arcy","Date":"2024.03.??"},"comment":"","entries":[{"move":"9-13"},{"move":"22-18"}],"outcome":null}');
CREATE TABLE rulings (
        game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
        number INTEGER NOT NULL,
        event TEXT NOT NULL,
        PRIMARY KEY (game, number)
    ) WITHOUT ROWID;
CREATE INDEX open_games ON games (seat) WHERE open;
COMMIT;
