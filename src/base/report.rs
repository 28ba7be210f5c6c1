//! Faults and warnings, shown with the line they are about.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};

use crate::base::source::Source;
use crate::base::text::{grouped, is_control, printable};

/// More faults than anyone reads; the rest are only counted.
pub(crate) const MOST_SHOWN: usize = 100;
/// How much of a very long line is quoted on each side of a fault, in bytes.
const CONTEXT: usize = 200;

/// Where a value was written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Place {
    Bytes(u32, u32),
    Flag(&'static str),
    #[default]
    Nowhere,
}

impl From<Range<usize>> for Place {
    fn from(span: Range<usize>) -> Self {
        Self::Bytes(span.start as u32, span.end as u32)
    }
}

/// One thing that is wrong, and how to put it right.
#[derive(Clone, Debug)]
pub(crate) struct Fault {
    pub place: Place,
    pub message: String,
    pub help: String,
    /// The earlier value that this one clashes with.
    pub other: Place,
}

impl Fault {
    pub fn new(place: Place, message: impl Into<String>, help: impl Into<String>) -> Self {
        Self { place, message: message.into(), help: help.into(), other: Place::Nowhere }
    }

    pub fn beside(self, other: Place) -> Self {
        Self { other, ..self }
    }
}

/// The faults of one file. It displays each with its line and its fix.
#[derive(Clone, Debug)]
pub struct Report {
    source: Arc<Source>,
    faults: Vec<Fault>,
    level: Level<'static>,
    /// What was assumed in reading the file.
    pub(crate) note: Option<String>,
}

impl Report {
    pub(crate) fn errors(source: &Arc<Source>, mut faults: Vec<Fault>) -> Self {
        faults.sort_by_key(|fault| fault.place);
        Self { source: source.clone(), faults, level: Level::ERROR, note: None }
    }

    pub(crate) fn warnings(source: &Arc<Source>, faults: Vec<Fault>) -> Self {
        Self { source: source.clone(), faults, level: Level::WARNING, note: None }
    }

    /// For a report on these texts, joined by line ends: one for each, with its own name and lines.
    pub(crate) fn split(&self, sources: &[Source]) -> Vec<Self> {
        let mut reports = Vec::new();
        let mut start = 0;
        for source in sources {
            let own = start..=start + source.text.len() as u32;
            let moved = |place| match place {
                Place::Bytes(from, to) => {
                    own.contains(&from).then(|| Place::Bytes(from - start, to - start))
                }
                _ => None,
            };
            let fault = |fault: &Fault| {
                Some(Fault {
                    place: moved(fault.place)?,
                    other: moved(fault.other).unwrap_or_default(),
                    ..fault.clone()
                })
            };
            let faults = self.faults.iter().filter_map(fault).collect();
            reports.push(self.alike(Arc::new(source.clone()), faults));
            start = own.end() + 1;
        }
        let placeless = self.faults.iter().filter(|fault| !matches!(fault.place, Place::Bytes(..)));
        let faults =
            placeless.map(|fault| Fault { other: Place::Nowhere, ..fault.clone() }).collect();
        reports.push(self.alike(self.source.clone(), faults));
        reports
    }

    fn alike(&self, source: Arc<Source>, faults: Vec<Fault>) -> Self {
        Self { source, faults, level: self.level.clone(), note: None }
    }

    pub(crate) fn with_note(self, note: Option<String>) -> Self {
        Self { note, ..self }
    }

    pub(crate) fn len(&self) -> usize {
        self.faults.len()
    }

    pub(crate) fn messages(&self) -> impl Iterator<Item = String> {
        self.faults.iter().take(MOST_SHOWN).map(|fault| printable(&fault.message))
    }

    /// Each fault in one line, with its line number.
    pub(crate) fn summaries(&self) -> impl Iterator<Item = String> {
        self.faults.iter().zip(self.messages()).map(|(fault, message)| match fault.place {
            Place::Bytes(start, _) => {
                format!("line {}: {message}", self.source.line_number(start as usize))
            }
            _ => message,
        })
    }

    pub(crate) fn render(&self, renderer: &Renderer) -> String {
        let shown = self.faults.iter().take(MOST_SHOWN);
        let mut parts: Vec<_> = shown.map(|fault| renderer.render(&[self.group(fault)])).collect();
        if self.len() > MOST_SHOWN {
            parts.push(format!("… and {} more", grouped((self.len() - MOST_SHOWN) as u64)));
        }
        parts.join("\n\n")
    }

    fn group(&self, fault: &Fault) -> Group<'_> {
        let mut group =
            Group::with_title(self.level.clone().primary_title(printable(&fault.message)));
        let places = [
            (fault.place, AnnotationKind::Primary, None),
            (fault.other, AnnotationKind::Context, Some("the other is here")),
        ];
        for (place, kind, label) in places {
            group = match place {
                Place::Bytes(start, end) => {
                    let (line, span) = self.quote(start as usize..end as usize);
                    let snippet = Snippet::source(line)
                        .path(self.source.name.as_str())
                        .line_start(self.source.line_number(start as usize));
                    group.element(snippet.annotation(kind.span(span).label(label)))
                }
                Place::Flag(flag) => {
                    group.element(Origin::path(format!("the flag --{}", flag.replace('_', "-"))))
                }
                Place::Nowhere if label.is_none() => {
                    group.element(Origin::path(self.source.name.as_str()))
                }
                Place::Nowhere => group,
            };
        }
        group.element(Level::HELP.message(printable(&fault.help)))
    }

    /// The first line of `span` made safe to show, and where `span` lies in it.
    fn quote(&self, span: Range<usize>) -> (String, Range<usize>) {
        let (line, line_start) = self.source.line_at(span.start);
        let boundary = |offset: usize| line.floor_char_boundary(offset.saturating_sub(line_start));
        let (start, end) = (boundary(span.start), boundary(span.end.min(span.start + CONTEXT)));
        let left = boundary(span.start.saturating_sub(CONTEXT));
        let right = line.floor_char_boundary(end + CONTEXT);
        let safe = |part: &str| part.replace(|c| c != '\t' && is_control(c), "\u{fffd}");
        let [before, marked, after] =
            [left..start, start..end, end..right].map(|part| safe(&line[part]));
        (format!("{before}{marked}{after}"), before.len()..before.len() + marked.len())
    }
}

impl fmt::Display for Report {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.render(&Renderer::plain()))
    }
}
