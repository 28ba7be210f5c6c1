//! A class's list: a sheet whose header says where the names are, or else a name to a line.

use crate::base::limits::STUDENTS;
use crate::base::source::Source;
use crate::base::text::{clip, joined, list, printable, quoted, suggestion};
use crate::chain::read::lines::{Line, divided_by};
use crate::{Error, Result};

const LONGEST_NAME: usize = 80;
/// So many lines of titles may stand above the header.
const MOST_TITLES: usize = 10;

/// Headings, by their letters alone.
const WHOLE: &str = "name names student students studentname fullname";
const GIVEN: &str =
    "first firstname firstnames givenname givennames forename forenames vorname prénom nombre";
const FAMILY: &str = "last lastname lastnames familyname surname surnames nachname nom nomdefamille apellido apellidos";
const ID: &str = "id studentid idnumber studentnumber studentno studentidnumber userid sisuserid sid \
    orgdefinedid matrikelnummer idnummer numérodidentification númerodeid";
/// What Canvas and Google Classroom put among the students.
const NO_STUDENT: &str = "pointspossible studenttest teststudent date points";

#[derive(Clone, PartialEq)]
pub struct Student {
    pub name: String,
    pub id: Option<String>,
}

/// The headings that the user has named.
pub struct Headings {
    pub name: Vec<String>,
    pub id: Option<String>,
}

pub struct Roster {
    pub students: Vec<Student>,
    /// How it was read, and what was left out.
    pub notes: Vec<String>,
}

impl Student {
    /// No two in a roster have the same.
    pub fn label(&self) -> String {
        self.id.as_ref().map_or(self.name.clone(), |id| format!("{} ({id})", self.name))
    }
}

/// `Student ID` and `student_id` are one heading.
fn letters(heading: &str) -> String {
    heading.to_lowercase().replace(|sign: char| !sign.is_alphanumeric(), "")
}

fn is_among(known: &str, cell: &str) -> bool {
    known.split(' ').any(|word| word == letters(cell))
}

fn tidied(words: &str) -> String {
    clip(&printable(&joined(words.split_whitespace(), " ")), LONGEST_NAME)
}

pub fn read(source: &Source, asked: &Headings) -> Result<Roster> {
    let refusal = |reason: &str| Error::refused(format!("{}: {reason}", source.name));
    let mut roster = if let Some((divider, place)) = header(source, asked) {
        from_sheet(source, divider, place, asked).map_err(|error| refusal(&error.brief()))?
    } else if let Some(heading) = asked.name.first().or(asked.id.as_ref()) {
        return Err(refusal(&format!("no column is headed {}", quoted(heading))));
    } else {
        from_lines(&source.text)?
    };
    if roster.students.is_empty() {
        return Err(refusal("there is no name in it; write one to a line"));
    }
    roster.tell_namesakes_apart();
    Ok(roster)
}

/// What divides its cells, and its place among the lines.
fn header(source: &Source, asked: &Headings) -> Option<(u8, usize)> {
    let is_heading = |cell: &str| {
        asked.name.iter().chain(&asked.id).any(|own| letters(own) == letters(cell))
            || [WHOLE, GIVEN, FAMILY].iter().any(|known| is_among(known, cell))
    };
    // A lone heading is over lines that may have commas of their own.
    let least = if asked.name.is_empty() { 2 } else { 1 };
    let mut best = None;
    for divider in [b'\t', b';', b','] {
        // A header has more cells than the titles above it, and the most headings.
        let mut widest = least - 1;
        for (place, line) in divided_by(&source.text, divider).take(MOST_TITLES + 1).enumerate() {
            let names = line.cells.iter().filter(|cell| is_heading(cell)).count();
            let known = names + line.cells.iter().filter(|cell| is_among(ID, cell)).count();
            let is_better = best.is_none_or(|(most, _)| known > most);
            if names > 0 && line.filled().count() > widest && is_better {
                best = Some((known, (divider, place)));
            }
            widest = widest.max(line.filled().count());
        }
    }
    best.map(|(_, header)| header)
}

fn from_sheet(source: &Source, divider: u8, place: usize, asked: &Headings) -> Result<Roster> {
    let mut lines = divided_by(&source.text, divider).skip(place);
    let header = lines.next().ok_or_else(|| Error::refused("it is empty"))?;
    let rows: Vec<_> = lines.by_ref().take(2 * STUDENTS.most as usize).collect();
    let (names, id) = columns(&header, &rows, asked)?;
    let headed = |columns: &[usize]| list(columns.iter().map(|&it| quoted(header.cell(it))), "and");
    let ids = id.map(|id| format!(", and IDs from {}", headed(&[id]))).unwrap_or_default();
    let notes = vec![format!("names are from {}{ids}", headed(&names))];
    let mut roster = Roster { students: Vec::new(), notes };
    for row in &rows {
        if row.filled().next_back() >= Some(header.cells.len()) {
            return Err(Error::refused(format!(
                "{} has more cells than the header; a name with `{}` in it needs quotes",
                quoted(row.text),
                char::from(divider).escape_default()
            )));
        }
        let name = tidied(&joined(names.iter().map(|&column| row.cell(column)), " "));
        let has_ids = id.is_some();
        let id = id.map(|column| tidied(row.cell(column))).filter(|id| !id.is_empty());
        let student = Student { name, id };
        let is_header = row.cells == header.cells;
        if is_header || is_among(NO_STUDENT, &student.name) || student.label().is_empty() {
            let what = if student.name.is_empty() { row.text } else { &student.name };
            roster.notes.push(format!("{} is no student, and was left out", quoted(what)));
        } else if student.id.is_some() && roster.students.contains(&student) {
            roster.notes.push(format!("{} is listed twice, and has one sheet", student.label()));
        } else {
            if has_ids && student.id.is_none() {
                roster.notes.push(format!("{} has no ID, but has a sheet", quoted(&student.name)));
            }
            roster.students.push(student);
        }
    }
    STUDENTS.check((roster.students.len() + lines.count()) as f64)?;
    Ok(roster)
}

/// Those that make up a name, and that of the ID.
fn columns(header: &Line, rows: &[Line], asked: &Headings) -> Result<(Vec<usize>, Option<usize>)> {
    let headings: Vec<_> = header.cells.iter().collect();
    let named = |heading: &String| {
        headings.iter().position(|own| letters(own) == letters(heading)).ok_or_else(|| {
            let advice = suggestion(heading, &headings);
            Error::refused(format!("no column is headed {}; {advice}", quoted(heading)))
        })
    };
    let known = |known: &str| {
        let is_used = |column: usize| rows.iter().any(|row| !row.cell(column).is_empty());
        Vec::from_iter(header.filled().filter(|&it| is_among(known, headings[it]) && is_used(it)))
    };
    let unclear = |what: &str, columns: Vec<usize>, flag: &str| {
        let doubts = list(columns.iter().map(|&column| quoted(headings[column])), "or");
        Error::refused(format!("the {what} could be under {doubts}; say which with `{flag}`"))
    };
    let names = match (&known(WHOLE)[..], &known(GIVEN)[..], &known(FAMILY)[..]) {
        _ if !asked.name.is_empty() => asked.name.iter().map(named).collect::<Result<_>>()?,
        (_, &[given], &[family]) => vec![given, family],
        (&[only], [], []) | ([], &[only], []) | ([], [], &[only]) => vec![only],
        ([], [], []) if rows.is_empty() => Vec::new(),
        ([], [], []) => return Err(unclear("names", header.filled().collect(), "--name-column")),
        (whole, given, family) => {
            return Err(unclear("names", [whole, given, family].concat(), "--name-column"));
        }
    };
    let id = match (&asked.id, known(ID)) {
        (Some(heading), _) => Some(named(heading)?),
        (None, ids) if ids.len() > 1 => return Err(unclear("IDs", ids, "--id-column")),
        (None, ids) => ids.first().copied(),
    };
    Ok((names, id))
}

fn from_lines(text: &str) -> Result<Roster> {
    let mut names = text.split(['\n', '\r']).map(name).filter(|name| !name.is_empty()).peekable();
    names.next_if(|first| is_among(WHOLE, first));
    let kept = names.by_ref().take(STUDENTS.most as usize);
    let students: Vec<_> = kept.map(|name| Student { name, id: None }).collect();
    STUDENTS.check((students.len() + names.count()) as f64)?;
    let doubt = students.iter().find(|student| student.name.contains('@')).map(|student| {
        let advice = "a sheet needs a header such as `Name,Email`, or `--name-column` with its own";
        format!("each whole line is a name, even {}; {advice}", quoted(&student.name))
    });
    Ok(Roster { students, notes: Vec::from_iter(doubt) })
}

/// A spreadsheet puts a name with a comma in quotes, and may add empty cells.
fn name(line: &str) -> String {
    let line = line.trim_matches(|sign: char| sign.is_whitespace() || ",;".contains(sign));
    let unquoted = line
        .strip_prefix('"')
        .and_then(|rest| rest.strip_suffix('"'))
        .filter(|inner| !inner.replace("\"\"", "").contains('"'));
    tidied(&unquoted.map_or(line.into(), |inner| inner.replace("\"\"", "\"")))
}

impl Roster {
    /// Those with no ID are numbered in the order of the list.
    fn tell_namesakes_apart(&mut self) {
        let listed = self.students.clone();
        for (place, student) in self.students.iter_mut().enumerate() {
            let count = |among: &[Student]| among.iter().filter(|other| *other == student).count();
            let (number, all) = (count(&listed[..=place]), count(&listed));
            if all > 1 && number == 1 {
                let name = quoted(&student.name);
                self.notes.push(format!("{all} students are called {name}, so they are numbered in order; `--id-column` can name their IDs"));
            }
            if all > 1 {
                student.name += &format!(" ({number} of {all})");
            }
        }
    }
}
