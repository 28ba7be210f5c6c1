//! The sheets and the key as pages to print, and the answers as a table.

use std::fmt::Display;

use serde_json::{Map, Value};

use super::roster::Student;
use super::{Exercise, KeyEntry, Sheet};
use crate::base::text::joined;
use crate::export::matrix::{Filled, Printing};
use crate::export::table::Rows;
use crate::export::{html, picture};
use crate::markov::Part;
use crate::play::store;
use crate::study::{Exactness, Subject};
use crate::{Error, Result};

/// A section fits one page, of A4 or of Letter.
const STYLE: &str = "@page{margin:15mm}\
    body{font:12pt/1.45 Georgia,serif;max-width:44em;margin:auto}\
    @media screen{section{margin:2em 1em 4em}}section+section{break-before:page}\
    h1{font-size:1.5em;margin:0 0 .4em}h3{font-size:1em;margin:.9em 0 .2em}p{margin:.3em 0}li{margin-bottom:.9em}\
    svg{display:block;margin:auto;width:auto;height:10cm}\
    table{border-collapse:collapse;max-width:99%;margin:.3em 0}td,th{white-space:nowrap;border:1px solid #bbb;padding:0 .6em;text-align:center}\
    tr{break-inside:avoid}.name{white-space:normal;text-align:left;overflow-wrap:anywhere}\
    header{color:#555;font-size:.9em;overflow-wrap:anywhere}\
    .key{font-size:10pt;line-height:1.35}.key svg{float:right;height:5.6cm}";

/// `set` says which level and seed they are of.
pub fn files(sheets: &[Sheet], course: &[String], set: &str) -> Result<Vec<(String, String)>> {
    let parts = course.iter().map(|words| format!("<bdi>{}</bdi>", html::escaped(words)));
    let header = match course {
        [] => String::new(),
        _ => format!("<header>{}</header>\n", joined(parts, " · ")),
    };
    let mut files = Vec::new();
    let mut all = String::new();
    let mut key = overview(sheets, &header, set);
    for sheet in sheets {
        let board = picture::board::bare(&sheet.board)?.svg();
        let questions = sheet.questions(&header, &board);
        let solution = sheet.solution(&header, &board);
        files.push((format!("student-{}.toml", sheet.number), sheet.board.to_string()));
        files.push((format!("student-{}.html", sheet.number), page(&sheet.title(), &questions)));
        files.push((sheet.solution_file(), page(&sheet.title(), &solution)));
        all += &questions;
        key += &solution;
    }
    files.push(("all.html".into(), page("Snakes and Ladders", &all)));
    files.push(("answer-key.html".into(), page(&format!("Answer key ({set})"), &key)));
    files.push(("answers.csv".into(), csv(sheets)?));
    Ok(files)
}

fn page(title: &str, body: &str) -> String {
    html::page("en", title, STYLE, body)
}

impl Sheet {
    fn title(&self) -> String {
        format!("Snakes and Ladders: board {}", self.number)
    }

    /// As HTML.
    fn name(&self) -> Option<String> {
        Some(format!("<bdi>{}</bdi>", html::escaped(&self.student.as_ref()?.label())))
    }

    /// It has the student's name, so that it goes back to the right one.
    fn solution_file(&self) -> String {
        let label = self.student.as_ref().map(Student::label).unwrap_or_default();
        store::stem_for(&format!("solution {} {label}", self.number)) + ".html"
    }

    fn rules(&self) -> String {
        let heads = if self.board.faces.contains(&3) { "three" } else { "two" };
        format!(
            "<p>Start on square 1. Flip a fair coin: tails moves you one square, and heads {heads}. If you land at the foot of a \
             ladder or on the head of a snake, you go to its other end in the same move. {}</p>\n",
            self.problem.ending
        )
    }

    fn questions(&self, header: &str, board: &str) -> String {
        let title = self.title();
        let name = self.name().unwrap_or("_".repeat(30));
        let items: String =
            self.problem.tasks.iter().map(|task| format!("<li>{}</li>\n", task.question)).collect();
        format!(
            "<section>\n{header}<h1>{title}</h1>\n<p>Name: {name}</p>\n{board}{}<ol>\n{items}</ol>\n</section>\n",
            self.rules()
        )
    }

    fn solution(&self, header: &str, board: &str) -> String {
        let name = self.name().map(|name| format!(": {name}")).unwrap_or_default();
        let part = |(number, task): (u8, &Exercise)| {
            format!("<h3>{number}. {}</h3>\n{}", task.heading, task.working)
        };
        let parts = joined((1..).zip(&self.problem.tasks).map(part), "");
        format!(
            "<section class=\"key\">\n{board}{header}<h1>Board {}{name}</h1>\n{parts}</section>\n",
            self.number
        )
    }
}

/// The table of all the answers.
fn overview(sheets: &[Sheet], header: &str, set: &str) -> String {
    let has_names = sheets.iter().any(|sheet| sheet.student.is_some());
    let tasks = sheets.iter().take(1).flat_map(|sheet| &sheet.problem.tasks);
    let mut heads = String::new();
    for (number, task) in (1..).zip(tasks) {
        heads += &format!("<th>{number}. {}", task.column.replace('_', " "));
    }
    let row = |sheet: &Sheet| {
        let name =
            sheet.name().map(|name| format!("<td class=\"name\">{name}")).unwrap_or_default();
        let answers = joined(sheet.problem.tasks.iter().map(|task| &task.answer), "<td>");
        format!("<tr><th>{}{name}<td>{answers}\n", sheet.number)
    };
    format!(
        "<section class=\"key\">\n{header}<h1>Answer key ({set})</h1>\n<table>\n<thead><tr><th>board{}{heads}</thead>\n{}</table>\n</section>\n",
        if has_names { "<th>name" } else { "" },
        joined(sheets.iter().map(row), "")
    )
}

/// A fraction has its decimal beside it, since a spreadsheet may take 3/8 for a date.
fn csv(sheets: &[Sheet]) -> Result<String> {
    let id = |sheet: &Sheet| sheet.student.as_ref()?.id.clone();
    let has_ids = sheets.iter().any(|sheet| id(sheet).is_some());
    let record = |sheet: &Sheet| {
        let mut cells = Map::from_iter([
            ("board".into(), sheet.number.clone().into()),
            ("name".into(), sheet.student.as_ref().map(|it| it.name.clone()).into()),
        ]);
        cells.extend(has_ids.then(|| ("id".into(), id(sheet).into())));
        for Exercise { column, answer, .. } in &sheet.problem.tasks {
            let mut key = column.to_string();
            if let KeyEntry::Fraction(fraction) = answer {
                cells.insert(key.clone(), fraction.to_f64().value().into());
                key += "_exact";
            }
            cells.insert(key, Value::from(answer.to_string()));
        }
        cells
    };
    // The mark tells a spreadsheet that the names are in UTF-8.
    let mut text = Vec::from("\u{feff}");
    Rows::new(sheets.len(), |row| record(&sheets[row]))
        .write_csv(&mut text)
        .map_err(|error| Error::refused(error.to_string()))?;
    Ok(String::from_utf8_lossy(&text).into())
}

/// Each row is a label and its cells.
pub fn table(header: &[impl Display], rows: Vec<(String, Vec<String>)>) -> String {
    let rows = rows
        .into_iter()
        .map(|(label, cells)| format!("<tr><th>{label}<td>{}\n", cells.join("<td>")));
    format!("<table>\n<tr><th><th>{}\n{}</table>\n", joined(header, "<th>"), joined(rows, ""))
}

pub fn matrix_table(subject: &Subject, part: Part) -> Result<String> {
    let printing =
        Printing { which: part.into(), exactness: Exactness::Fractions, transposed: false };
    let filled = Filled::new(subject, printing)?;
    let [rows, columns] = filled.labels();
    let entries = |row| (0..columns.len()).map(|column| filled.entry(row, column)).collect();
    Ok(table(&columns, rows.into_iter().zip((0..).map(entries)).collect()))
}
