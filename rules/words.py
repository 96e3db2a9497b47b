"""The words that files use in English, Dutch, French, German, Russian, Portuguese, Italian,
Spanish, Czech and Polish. Letter case and accents do not count."""

import re
from typing import TypeVar

from rules.text import unaccented

_T = TypeVar("_T")


def folded(text: str) -> str:
    text = text.casefold()
    return text if text.isascii() else unaccented(text).replace("ł", "l")


def words_in(text: str) -> list[str]:
    return re.findall(r"[^\W\d_]+", folded(text))


def _meanings(table: dict[_T, str]) -> dict[str, _T]:
    return {word: meaning for meaning, words in table.items() for word in folded(words).split()}


COLOURS = _meanings(
    {
        "White": "white wit witte blanc blancs weiß weiße белые белых белый белыми branco brancas "
        "brancos bianco bianchi blanco blancas bílý bílé bílého białe biały białych",
        "Black": "black zwart zwarte noir noirs schwarz schwarze чёрные чёрных чёрный чёрными "
        "preto pretas pretos nero neri negro negras černý černé černého czarne czarny czarnych",
        "Red": "red rood rouge rouges rot красные vermelhas rosso rojas červený czerwone",
    }
)
PLAYER = folded("player name les speler joueur spieler игрок jogador giocatore jugador hráč gracz")
"""What a tag may add to a colour, as in `WhitePlayer`."""

TAG_NAMES = _meanings(
    {
        "Event": "tournament evenement toernooi wedstrijd tournoi veranstaltung turnier ereignis "
        "событие турнир соревнование evento torneio torneo gara událost turnaj akce soutěž "
        "wydarzenie turniej zawody",
        "Site": "plaats locatie lieu ort место город local luogo località sito lugar sitio místo "
        "miejsce",
        "Date": "datum speeldatum дата data fecha",
        "Round": "ronde runde тур раунд rodada turno ronda kolo runda",
        "Result": "uitslag resultaat résultat ergebnis результат итог resultado risultato výsledek "
        "wynik rezultat",
        "Variant": "variante вариант varianta wariant odmiana spelvariant",
    }
)

VERDICTS = _meanings(
    {
        "draw": "draw drawn remise gelijkspel gelijk nul nulle égalité remis unentschieden ничья "
        "вничью empate patta pari pareggio tablas remíza nerozhodně",
        "win": "win wins won wint winst gewonnen gagne gagnent gagné gain victoire gewinnt sieg "
        "siegt победа победили выиграли выигрыш vitória vence vencem venceram ganham vince vincono "
        "vittoria gana ganan victoria vyhrál vyhrává výhra wygrana wygrały wygrywają wygrał "
        "zwycięstwo",
        "loss": "loses lost resigns resigned verliest geeft gibt aufgabe perd perdent abandonne "
        "abandonnent verliert сдались проиграли perdem abandonam perde abbandona pierden abandonan "
        "prohrál vzdal przegrały poddały",
    }
)

VARIANT_STEMS = _meanings(
    {
        "english": "engl engel angl angiel ingl americ amerik ameryk англ америк british straight",
        "international": "interna mezinárod międzynarod междунар стоклет stupol",
        "russian": "russ rus rosyj рус",
        "brazilian": "brazil brasil brésil brazyl бразил",
        "italian": "ital włos итал",
        "spanish": "spani spaan spagn espa španěl hiszpa испан",
        "pool": "pool пул",
        "czech": "czech czesk česk tsjech tchè tschech tchec ceca checa checo чеш",
    }
)
OTHER_GAME_STEMS = folded(
    "canad kanad канад portug turk türk turc турец thai fris fries frys фриз spantsi спанц anti "
    "breakthrough giveaway suicide losing поддав dameo chess"
).split()
GAME_STEMS = folded("draught checker dam шашк warcab rules jeu de").split()
"""What may stand beside a variant's name, as in `Russian draughts`."""

MONTHS = _meanings(
    {
        1: "january januari janvier januar jänner январь января janeiro gennaio enero leden ledna "
        "styczeń stycznia",
        2: "february februari février februar февраль февраля fevereiro febbraio febrero únor "
        "února luty lutego",
        3: "march maart mrt mars märz maerz mrz марта março marzo březen března marzec marca",
        4: "april avril апрель апреля abril aprile duben dubna kwiecień kwietnia",
        5: "may mei mai май мая maio maggio mayo květen května maja",
        6: "june juni juin июнь июня junho giugno junio červen června czerwiec czerwca",
        7: "july juli juillet июль июля julho luglio julio červenec července lipiec lipca",
        8: "august augustus août августа agosto srpen srpna sierpień sierpnia",
        9: "september septembre сентябрь сентября setembro settembre septiembre setiembre září "
        "wrzesień września",
        10: "october oktober octobre октябрь октября outubro ottobre octubre říjen října "
        "październik października",
        11: "november novembre ноябрь ноября novembro noviembre listopadu listopada",
        12: "december décembre dezember декабрь декабря dezembro dicembre diciembre prosinec "
        "prosince grudzień grudnia",
    }
)
"""A word that only begins one of these, such as `Mar`, also names its month."""
