"""Shipping records: ships, ports and ferries."""

from .. import asks as a
from ..shapes import Theme, entities, grid, links, members, routes, steps

SHIP = "captains: captain > ship"
PORT = "ships: ship > home port"
ISLAND = "ports: port > island"
MONEY = "islands: island > currency"
PERMITS = "permits: cargo + currency > permit"
VOYAGE = "cruises: cruise, stop number, port of call"
FERRY = "ferries: ferry, origin, destination"

THEME = Theme(
    pools={
        "lower": {"cargo": 6, "currency": 5, "permit": 30, "good": 7},
        "capital": {"ship": 36, "port": 24, "island": 15, "ferry": 44, "cruise": 7},
        "double": {"captain": 36, "merchant": 17},
    },
    tables={
        "captains": (entities, "captain, ship, birthplace=port, retired=?"),
        "ships": (entities, "ship, home port=port, built at=port, cargo, length (m)=#18-320"),
        "ports": (entities, "port, island, lighthouse=?, depth (m)=#4-120"),
        "islands": (entities, "island, currency"),
        "towing": (links, "towing ship=ship, towed ship=ship"),
        "merchants": (members, "merchant, sells=good"),
        "permits": (grid, "cargo, currency, permit, fee=#5-300"),
        "ferries": (routes, "ferry, origin=port, destination=port, minutes=#10-240"),
        "cruises": (steps, "cruise, stop number=#1-6, port of call=port"),
    },
    asks=[
        a.chain("ships: ship > cargo", "What cargo does the {x} carry?", "The {x} is loaded with"),
        a.chain(
            "captains: ship > captain", "Who is the captain of the {x}?", "Who commands the {x}?"
        ),
        a.chain(
            f"{SHIP}; ships: ship > cargo",
            "What does the ship of Captain {x} carry?",
            "Which cargo is on the vessel that {x} commands?",
        ),
        a.chain(
            "islands: currency > island; ports: island > port",
            "Which port is on an island that uses the {x}?",
            "A sailor has only {x} coins. In which port is that the currency?",
        ),
        a.chain(
            f"{PORT}; {ISLAND}; {MONEY}",
            "Which currency is used on the island where the {x} has its home port?",
            "The {x} returns to its home port. What money is used on that island?",
        ),
        a.chain(
            "ports: island > port; ships: home port > ship; captains: ship > captain",
            "Who captains a ship whose home port is on {x}?",
        ),
        a.chain(
            f"{SHIP}; {PORT}; {ISLAND}; {MONEY}",
            "What is the currency of the island where the ship of {x} has its home port?",
            "Captain {x} sails the ship to its home port. Which currency does that island use?",
        ),
        a.merge(
            "ships: ship > cargo",
            MONEY,
            PERMITS,
            "Which permit covers the cargo of the {x} when it is sold in the currency of {y}?",
            "The {x} sells its cargo for the money used on {y}. What permit does it need?",
        ),
        a.conditions(
            PERMITS,
            "Which permit is needed for {x} cargo paid for in {y}?",
            "A trader sells {x} for the currency {y}. Which permit applies?",
        ),
        a.parallel(
            "merchants: merchant > sells",
            "What do {x}, {y} and {z} all sell?",
            "Which product is sold by each of {x}, {y} and {z}?",
        ),
        a.direction(
            "towing: towing ship > towed ship",
            "Which ship does the {x} tow?",
            "Which ship is towed by the {x}?",
        ),
        a.direction(
            "towing: towed ship > towing ship",
            "Which ship tows the {x}?",
            "The {x} is towed by the",
        ),
        a.route(
            FERRY,
            "Which ferry sails from {x} to {y}?",
            "A traveler in {x} wants to reach {y}. Which ferry should he take?",
            "Which ferry arrives at {y} after leaving {x}?",
        ),
        a.route_ends(FERRY, "What is the route of the ferry {x}?", "The ferry {x} runs from"),
        a.relation(
            "ships: ship > built at",
            PORT,
            "Where was the {x} built?",
            "In which port was the {x} constructed?",
        ),
        a.relation(
            f"{SHIP}; {PORT}",
            "captains: captain > birthplace",
            "What is the home port of the ship that {x} commands?",
            "The ship of Captain {x} is based in which port?",
        ),
        a.relation("captains: captain > birthplace", f"{SHIP}; {PORT}", "Where was {x} born?"),
        a.yesno(
            "ports: port > lighthouse",
            "Which port has a lighthouse?",
            "In which of these ports would a sailor see a lighthouse?",
        ),
        a.yesno("captains: captain > retired", "Which captain has retired?", "Who is retired?"),
        a.negation(
            "ships: cargo > ship",
            "Which ship does NOT carry {x}?",
            "Each of these ships has a cargo of {x} EXCEPT the",
        ),
        a.negation("merchants: merchant > sells", "Which of these is not sold by {x}?"),
        a.largest(
            "ports: port > depth (m)",
            "Which of these ports is the deepest?",
            "Of these ports, which has the greatest depth?",
        ),
        a.smallest(
            "ships: ship > length (m)",
            "Which of these ships is the shortest?",
            "Which of these ships has the smallest length?",
        ),
        a.above(
            "ships: ship > length (m)",
            "Which ship is more than {n} m long?",
            "Which ship has a length of over {n} meters?",
        ),
        a.below("ferries: ferry > minutes", "Which ferry takes less than {n} minutes?"),
        a.order(
            VOYAGE,
            "first",
            "Where does the {x} cruise stop first?",
            "What is the first port of call on the {x} cruise?",
        ),
        a.order(
            VOYAGE,
            "next",
            "The {x} cruise has just left {y}. What is its next stop?",
            "On the {x} cruise, which port immediately follows {y}?",
        ),
        a.order(VOYAGE, "before", "Where does the {x} cruise call just before {y}?"),
    ],
)
