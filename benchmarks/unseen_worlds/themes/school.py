"""A school office's lists: students, courses and staff."""

from .. import asks as a
from ..shapes import Theme, entities, grid, links, members, routes, steps

COURSE = "Students: Student > Course"
TEACHER = "Courses: Course > Teacher"
OFFICE = "Staff: Teacher > Office building"
CAMPUS = "Buildings: Building > Campus"
BADGES = "Badges: House + Campus > Badge"
UNITS = "Syllabus: Program, Week, Topic"
SWAPS = "Exchanges: Exchange, Sending school, Receiving school"

THEME = Theme(
    pools={
        "lower": {"course": 24, "badge": 20, "topic": 14, "language": 7},
        "capital": {
            "student": 56,
            "house": 4,
            "building": 16,
            "campus": 5,
            "program": 6,
            "exchange": 30,
            "school": 9,
            "visitor": 16,
        },
        "double": {"teacher": 24},
    },
    tables={
        "Students": (entities, "Student, House, Course, Tutor=teacher, Boarder=?"),
        "Courses": (entities, "Course, Teacher, Pages of reading=#20-900"),
        "Staff": (entities, "Teacher, Office building=building, Lunch building=building"),
        "Buildings": (entities, "Building, Campus, Height (ft)=#12-260, Has elevator=?"),
        "Management": (links, "Staff member=teacher, Reports to=teacher"),
        "Visitors": (members, "Visitor, Language"),
        "Badges": (grid, "House, Campus, Badge"),
        "Exchanges": (routes, "Exchange, Sending school=school, Receiving school=school"),
        "Syllabus": (steps, "Program, Week=#1-7, Topic"),
    },
    asks=[
        a.chain(TEACHER, "Who teaches {x}?", "The {x} course is taught by"),
        a.chain(COURSE, "Which course does {x} take?", "What class is {x} enrolled in?"),
        a.chain(
            f"{OFFICE}; {CAMPUS}",
            "On which campus is the office of {x}?",
            "{x} has an office in a building on which campus?",
        ),
        a.chain(
            "Courses: Teacher > Course; Students: Course > Student",
            "Which student takes a course taught by {x}?",
            "Who attends the class that {x} teaches?",
        ),
        a.chain(
            f"{TEACHER}; {OFFICE}; {CAMPUS}",
            "On which campus does the teacher of {x} have an office?",
            "A parent visits the office of the person who teaches {x}. Which campus is it on?",
        ),
        a.chain(
            f"{COURSE}; {TEACHER}; {OFFICE}",
            "In which building is the office of the teacher of the course that {x} takes?",
        ),
        a.chain(
            f"{COURSE}; {TEACHER}; {OFFICE}; {CAMPUS}",
            "{x} takes a course. On which campus is the office of its teacher?",
            "To hand in work at the office of the course teacher, {x} must go to which campus?",
        ),
        a.chain(
            "Buildings: Campus > Building; Staff: Office building > Teacher; "
            "Courses: Teacher > Course; Students: Course > Student",
            "Who takes a course whose teacher has an office on the {x} campus?",
        ),
        a.merge(
            "Students: Student > House",
            CAMPUS,
            BADGES,
            "Which badge does the house of {x} wear on the campus where the {y} building stands?",
            "{x} is visiting the {y} building. Going by house and campus, which badge is right?",
        ),
        a.conditions(
            BADGES,
            "Which badge does {x} house wear on the {y} campus?",
            "On the {y} campus, members of {x} are given which badge?",
        ),
        a.parallel(
            "Visitors: Visitor > Language",
            "Which language do {x}, {y} and {z} all speak?",
            "{x}, {y} and {z} want to talk together. Which language do they have in common?",
        ),
        a.direction(
            "Management: Staff member > Reports to",
            "To whom does {x} report?",
            "Who is the boss of {x}?",
            "{x} is supervised by",
        ),
        a.direction(
            "Management: Reports to > Staff member",
            "Who reports to {x}?",
            "Whom does {x} supervise?",
        ),
        a.route(
            SWAPS,
            "Which exchange sends students from {x} to {y}?",
            "In which exchange does {y} receive students from {x}?",
        ),
        a.route_ends(SWAPS, "The {x} exchange sends students from"),
        a.relation(
            f"{COURSE}; {TEACHER}",
            "Students: Student > Tutor",
            "Who teaches the course that {x} takes?",
            "The course of {x} is taught by",
        ),
        a.relation("Students: Student > Tutor", f"{COURSE}; {TEACHER}", "Who tutors {x}?"),
        a.relation(
            "Staff: Teacher > Lunch building",
            OFFICE,
            "Where does {x} have lunch?",
            "In which building does {x} eat at midday?",
        ),
        a.yesno(
            "Students: Student > Boarder",
            "Which student is a boarder?",
            "Who boards at the school?",
        ),
        a.yesno(
            "Buildings: Building > Has elevator",
            "Which building has an elevator?",
            "A visitor needs an elevator. Which building is suitable?",
        ),
        a.negation(
            "Students: House > Student",
            "Which student is NOT in {x} house?",
            "All of the following are members of {x} EXCEPT",
        ),
        a.negation("Buildings: Campus > Building", "Which building is not on the {x} campus?"),
        a.largest(
            "Buildings: Building > Height (ft)",
            "Which of these buildings is the tallest?",
            "Which of these buildings has the greatest height?",
        ),
        a.smallest(
            "Courses: Course > Pages of reading",
            "Which of these courses has the fewest pages of reading?",
            "Which of these courses requires the least reading?",
        ),
        a.above(
            "Courses: Course > Pages of reading",
            "Which course has more than {n} pages of reading?",
            "In which course must students read over {n} pages?",
        ),
        a.below("Buildings: Building > Height (ft)", "Which building is lower than {n} feet?"),
        a.order(
            UNITS,
            "first",
            "Which topic is taught first in the {x} program?",
            "The {x} program starts with",
        ),
        a.order(
            UNITS,
            "next",
            "In the {x} program, what is taught the week after {y}?",
            "A class in the {x} program has just finished {y}. Which topic is next?",
        ),
        a.order(UNITS, "before", "In the {x} program, which topic directly precedes {y}?"),
    ],
)
