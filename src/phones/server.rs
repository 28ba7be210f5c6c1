//! The thread that listens, and which connections it keeps when there are too many.

use std::io;
use std::net::SocketAddr;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::JoinHandle;
use std::time::Duration;

use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::oneshot;
use tokio::task::AbortHandle;
use tokio::time::sleep;

use super::gate::{AWAY_AFTER, Pace, SharedGate};
use super::routes::{ARRIVAL, Visit};
use crate::play::game::player::GuestId;
use crate::{Error, Result};

const LONGEST_HEAD: usize = 16 << 10;
const MOST_CONNECTIONS: u64 = 2_000;
/// As many as a browser opens. Behind a tunnel all guests have one address, so it is by guest.
const MOST_OF_A_GUEST: usize = 6;
/// Files that the rest of the program must always be able to open.
const SPARE_FILES: u64 = 64;
/// The time for the last pages to go out.
const LINGERING: Duration = Duration::from_millis(200);

pub struct Server {
    pub address: SocketAddr,
    /// Dropping the sender stops the thread.
    running: Option<(oneshot::Sender<()>, JoinHandle<()>)>,
}

impl Server {
    pub fn start(listener: std::net::TcpListener, gate: SharedGate) -> Result<Self> {
        Self::try_start(listener, gate)
            .map_err(|error| Error::refused(format!("cannot listen for phones: {error}")))
    }

    fn try_start(listener: std::net::TcpListener, gate: SharedGate) -> io::Result<Self> {
        let address = listener.local_addr()?;
        listener.set_nonblocking(true)?;
        let runtime = tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .max_blocking_threads(1)
            .build()?;
        let listener = {
            let _inside = runtime.enter();
            TcpListener::from_std(listener)?
        };
        runtime.spawn(accept(listener, gate.clone()));
        runtime.spawn(async move {
            loop {
                sleep(AWAY_AFTER / 2).await;
                gate.lock().notice_who_is_away();
            }
        });
        let (stop, stopped) = oneshot::channel();
        let thread = std::thread::Builder::new().spawn(move || {
            runtime.block_on(async {
                let _ = stopped.await;
                sleep(LINGERING).await;
            });
            runtime.shutdown_background();
        })?;
        Ok(Self { address, running: Some((stop, thread)) })
    }

    /// The port is free again when this returns.
    pub fn stop(&mut self) {
        if let Some((stop, thread)) = self.running.take() {
            drop(stop);
            let _ = thread.join();
        }
    }
}

/// macOS allows only 256 open files until it is asked for more.
#[cfg(unix)]
fn most_files(wanted: u64) -> u64 {
    use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
    let limit = getrlimit(Resource::Nofile);
    if limit.current.is_some_and(|current| current < wanted) {
        let current = Some(wanted.min(limit.maximum.unwrap_or(wanted)));
        let _ = setrlimit(Resource::Nofile, Rlimit { current, ..limit });
    }
    getrlimit(Resource::Nofile).current.unwrap_or(wanted).min(wanted)
}

#[cfg(not(unix))]
fn most_files(wanted: u64) -> u64 {
    wanted
}

struct Connection {
    number: u64,
    /// The last whose secret came over it.
    guest: Option<GuestId>,
    task: AbortHandle,
}

/// Those that are open, the oldest first.
#[derive(Clone, Default)]
struct Connections(Arc<Mutex<Vec<Connection>>>);

impl Connections {
    fn open(&self) -> MutexGuard<'_, Vec<Connection>> {
        let mut all = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        all.retain(|connection| !connection.task.is_finished());
        all
    }

    /// The oldest that has shown no secret goes first.
    fn keep_at_most(&self, most: usize) {
        let mut open = self.open();
        if open.len() > most {
            let stranger = open.iter().position(|connection| connection.guest.is_none());
            open.remove(stranger.unwrap_or(0)).task.abort();
        }
    }

    fn claim(&self, number: u64, guest: GuestId) {
        let mut open = self.open();
        let is_theirs = |other: &Connection| other.guest == Some(guest) && other.number != number;
        if open.iter().filter(|other| is_theirs(other)).count() >= MOST_OF_A_GUEST
            && let Some(oldest) = open.iter().position(is_theirs)
        {
            open.remove(oldest).task.abort();
        }
        if let Some(own) = open.iter_mut().find(|connection| connection.number == number) {
            own.guest = Some(guest);
        }
    }
}

async fn accept(listener: TcpListener, gate: SharedGate) {
    let most = most_files(MOST_CONNECTIONS + SPARE_FILES).saturating_sub(SPARE_FILES) as usize;
    let connections = Connections::default();
    for number in 0.. {
        let Ok((stream, _)) = listener.accept().await else {
            sleep(Duration::from_millis(20)).await;
            continue;
        };
        connections.keep_at_most(most.saturating_sub(1));
        let task = tokio::spawn(serve(stream, number, connections.clone(), gate.clone()));
        connections.open().push(Connection { number, guest: None, task: task.abort_handle() });
        // Those who are in go first, however fast others knock.
        tokio::task::yield_now().await;
    }
}

async fn serve(stream: TcpStream, number: u64, connections: Connections, gate: SharedGate) {
    let _ = stream.set_nodelay(true);
    let port = stream.local_addr().map_or(0, |address| address.port());
    let pace = Mutex::new(Pace::new(50, 50));
    let service = service_fn(|request| {
        let visit = Visit::new(request, gate.clone(), port);
        if let Some(guest) = visit.guest() {
            connections.claim(number, guest);
        }
        visit.answer(pace.lock().map(|mut pace| pace.take()).unwrap_or_default())
    });
    let mut http = http1::Builder::new();
    // The time-out also closes a connection that is left idle.
    http.timer(TokioTimer::new()).header_read_timeout(ARRIVAL).max_buf_size(LONGEST_HEAD);
    let _ = http.serve_connection(TokioIo::new(stream), service).await;
}
