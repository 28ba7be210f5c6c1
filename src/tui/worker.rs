//! Long work, one job at a time. A job stops as soon as nobody holds its task.

use std::sync::atomic::Ordering;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use rayon::ThreadPoolBuilder;

use crate::Result;
use crate::markov::Effort;

/// How long after it is asked for a result is waited for. Quick figures then never flicker.
const PATIENCE: Duration = Duration::from_millis(12);

struct Job {
    effort: Effort,
    work: Box<dyn FnOnce() + Send>,
}

pub struct Worker {
    jobs: Sender<Job>,
    wake: Waker,
}

/// Asks the screen to be drawn again, from any thread.
pub type Waker = Arc<dyn Fn() + Send + Sync>;

/// A result that is on its way.
pub struct Task<T> {
    result: Arc<OnceLock<T>>,
    effort: Effort,
    /// Nothing is sent on it: it closes when the job ends.
    ended: Receiver<()>,
    asked: Instant,
}

impl<T> Task<T> {
    fn new(result: OnceLock<T>, ended: Receiver<()>) -> Self {
        Self { result: result.into(), effort: Effort::default(), ended, asked: Instant::now() }
    }

    pub fn done(result: T) -> Self {
        Self::new(result.into(), channel().1)
    }

    /// It does not wait.
    pub fn is_done(&self) -> bool {
        self.result.get().is_some()
    }

    /// The wait for a new task comes only here, so the board is drawn while its figures are found.
    pub fn get(&self) -> Option<&T> {
        let _ = self.ended.recv_timeout(PATIENCE.saturating_sub(self.asked.elapsed()));
        self.result.get()
    }
}

impl<T> Task<Result<T>> {
    /// `None` while it is on its way, and if it was refused.
    pub fn value(&self) -> Option<&T> {
        self.get()?.as_ref().ok()
    }
}

impl<T> Drop for Task<T> {
    fn drop(&mut self) {
        self.effort.cancelled.store(true, Ordering::Relaxed);
    }
}

impl Worker {
    pub fn new(wake: Waker) -> Self {
        let (jobs, queue) = channel::<Job>();
        std::thread::spawn(move || work_through(queue));
        Self { jobs, wake }
    }

    pub fn waker(&self) -> Waker {
        self.wake.clone()
    }

    pub fn start<T: Send + Sync + 'static>(
        &self,
        work: impl FnOnce(&Effort) -> T + Send + 'static,
    ) -> Task<T> {
        let (running, ended) = channel();
        let task = Task::new(OnceLock::new(), ended);
        let result = task.result.clone();
        let effort = task.effort.clone();
        let wake = self.waker();
        self.send(effort.clone(), move || {
            if !effort.is_cancelled() {
                result.get_or_init(|| work(&effort));
                drop(running);
                wake();
            }
        });
        task
    }

    /// A question about a board, a chain or any subject.
    pub fn ask<S: Clone + Send + 'static, T: Send + Sync + 'static>(
        &self,
        subject: &S,
        question: impl FnOnce(&S, &Effort) -> T + Send + 'static,
    ) -> Task<T> {
        let subject = subject.clone();
        self.start(move |effort| question(&subject, effort))
    }

    /// Waits for the jobs so far, but at most `patience`.
    pub fn settle(&self, patience: Duration) -> bool {
        let (done, finished) = channel();
        self.send(Effort::default(), move || done.send(()).unwrap_or_default());
        finished.recv_timeout(patience).is_ok()
    }

    fn send(&self, effort: Effort, work: impl FnOnce() + Send + 'static) {
        // The thread outlives this sender, and a panic on it ends the program.
        let _ = self.jobs.send(Job { effort, work: Box::new(work) });
    }
}

/// The jobs have threads of their own, so that cancelling one stops every part of it, and nothing
/// that the screen's own thread is working out.
fn work_through(queue: Receiver<Job>) {
    let pool = ThreadPoolBuilder::new().build();
    for Job { effort, work } in queue {
        match &pool {
            Ok(pool) => {
                pool.broadcast(|_| effort.govern_this_thread());
                pool.install(work);
            }
            Err(_) => work(),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::LazyLock;

    use super::*;
    use crate::board::arbitrary::odds;
    use crate::markov::Part;
    use crate::study::Exactness::Floats;
    use crate::study::{self, Subject, Unknown};
    use crate::{MarkovChain, Question, Unit};

    /// Whether `question` is answered by a job whose task is dropped once it has begun.
    fn is_answered_when_dropped(worker: &Worker, question: fn() -> Result<()>) -> bool {
        let (begin, has_begun) = channel();
        let (release, held) = channel::<()>();
        let (tell, told) = channel();
        let task = worker.start(move |_| {
            begin.send(()).unwrap();
            held.recv().unwrap_err();
            tell.send(question().is_ok()).unwrap();
        });
        has_begun.recv().unwrap();
        drop((task, release));
        told.recv().unwrap()
    }

    #[test]
    fn a_dropped_task_stops_any_kind_of_question_and_frees_the_worker() {
        fn chain(name: &str) -> MarkovChain {
            MarkovChain::built_in(name).unwrap()
        }
        fn both(question: fn(&Subject) -> Result<()>) -> Result<()> {
            let on_a_chain = question(&Subject::Chain(chain("tennis").into()));
            question(&CLASSIC).or(on_a_chain)
        }
        let questions: [fn() -> Result<()>; 9] = [
            || chain("weather").long_run().map(drop),
            || chain("weather").transitions.power(9).map(drop),
            || chain("tennis").exact_long_run().map(drop),
            || both(|it| study::position(it, 3, Floats, &Effort::default()).map(drop)),
            || both(|it| study::hitting(it, &ask(), Floats, &Effort::default()).map(drop)),
            || both(|it| study::spectrum(it, false, &Effort::default()).map(drop)),
            || both(|it| study::matrix(it, Part::N.into(), Floats, &Effort::default()).map(drop)),
            || {
                both(|it| {
                    study::equations(it, Unknown::Mean, None, Floats, &Effort::default()).map(drop)
                })
            },
            || CLASSIC.odds().unwrap().exact_mean(0, Unit::Rolls).map(drop),
        ];
        fn ask() -> Question {
            Question { reach: vec![2], ..Question::default() }
        }
        static CLASSIC: LazyLock<Subject> = LazyLock::new(|| Subject::board(odds("classic")));
        let worker = Worker::new(Arc::new(|| ()));
        for (index, question) in questions.into_iter().enumerate() {
            let kept = worker.start(move |_| question());
            assert!(worker.settle(Duration::from_secs(600)) && kept.value().is_some(), "{index}");
            assert!(!is_answered_when_dropped(&worker, question), "{index}");
            assert!(question().is_ok(), "{index}");
        }
    }
}
