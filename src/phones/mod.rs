//! Guests who take part from a browser. The program is their only server, and stays the one referee.
//!
//! A [`Door`] belongs to the screens' thread. It is told each guest's [`Page`], and gives back what they
//! tapped. `server.rs` and `routes.rs` speak HTTP on a thread of their own, and the two sides share only
//! the `Gate`, which knows who may come in. No rule of the game is here, or in `assets/phone/`.

pub mod address;
pub mod board;
mod gate;
pub mod page;
mod routes;
mod server;

use std::net::SocketAddr;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, channel};

use tokio::sync::watch;

use crate::Result;
use crate::base::named::cycled;
use crate::play::game::Player;
use crate::play::game::player::GuestId;
use address::{Entrance, Network};
use gate::{Gate, News, SharedGate};
use page::{NAME, Page, Reply, Sent};
use server::Server;

pub struct Guest {
    pub id: GuestId,
    /// Only a game asks for one.
    pub name: Option<String>,
    /// From giving a name until they are first seated.
    pub wants_seat: bool,
    pub is_away: bool,
    /// Why their last tap did nothing.
    pub refusal: Option<String>,
    /// A tap that has yet to be heeded.
    tap: Option<(u64, Reply)>,
    /// Whether the counter that their page shows has been used.
    has_tapped: bool,
    sent: watch::Sender<Sent>,
}

impl Guest {
    pub fn seat(&self, players: &[Player]) -> Option<usize> {
        players.iter().position(|player| player.guest == Some(self.id))
    }

    /// Their phone hears only of a change. A new form gets a new counter, and so does one that was used.
    fn show(&mut self, page: Page) {
        self.sent.send_if_modified(|sent| {
            let is_new_form = page.form != sent.page.form;
            let has_tapped = std::mem::take(&mut self.has_tapped);
            if page == sent.page && !has_tapped {
                return false;
            }
            self.refusal.take_if(|_| is_new_form);
            *sent = Sent {
                version: sent.version + 1,
                counter: sent.counter + u64::from(is_new_form || has_tapped),
                refusal: self.refusal.clone(),
                page,
            };
            true
        });
    }
}

/// Nothing listens before one is opened, or after it is dropped.
pub struct Door {
    /// In the order of their coming.
    pub guests: Vec<Guest>,
    /// Those that it could listen on, the likeliest first, and the one that it does.
    pub networks: Vec<Network>,
    pub chosen: usize,
    pub entrance: Entrance,
    server: Server,
    gate: SharedGate,
    news: Receiver<News>,
}

impl Door {
    /// `wake` is called, from another thread, when there is something to hear.
    pub fn open(entrance: Entrance, wake: Arc<dyn Fn() + Send + Sync>) -> Result<Self> {
        let (sender, news) = channel();
        let gate = SharedGate::new(Gate::new(sender, wake)?);
        let networks = entrance.networks();
        let server = Server::start(entrance.bind(networks[0].address)?, gate.clone())?;
        Ok(Self { guests: Vec::new(), networks, chosen: 0, entrance, server, gate, news })
    }

    pub fn listens_on(&self) -> SocketAddr {
        self.server.address
    }

    /// What a newcomer opens.
    pub fn link(&self) -> String {
        let address = SocketAddr::new(self.networks[self.chosen].address, self.listens_on().port());
        let start = self.entrance.url.clone().unwrap_or_else(|| format!("http://{address}/"));
        format!("{start}{}/", self.gate.lock().code())
    }

    /// Listens on another of the machine's networks. One that cannot be used is passed over next time.
    pub fn move_by(&mut self, step: i32) -> Result<()> {
        let next = cycled(self.chosen, step, self.networks.len());
        if self.entrance.listen.is_none() && next != self.chosen {
            let listener = self.entrance.bind(self.networks[next].address).inspect_err(|_| {
                self.networks.remove(next);
                self.chosen -= usize::from(next < self.chosen);
            })?;
            std::mem::replace(&mut self.server, Server::start(listener, self.gate.clone())?).stop();
        }
        self.chosen = next;
        Ok(())
    }

    pub fn is_locked(&self) -> bool {
        self.gate.lock().is_locked
    }

    pub fn toggle_lock(&mut self) {
        self.gate.lock().is_locked ^= true;
    }

    /// The code changes too, or they could walk straight back in.
    pub fn remove(&mut self, id: GuestId) -> Result<()> {
        self.gate.lock().remove(id)?;
        self.guests.retain(|guest| guest.id != id);
        Ok(())
    }

    pub fn guest(&mut self, id: GuestId) -> Option<&mut Guest> {
        self.guests.iter_mut().find(|guest| guest.id == id)
    }

    /// Takes in who has come, gone or tapped. Gives whether any has tapped.
    pub fn hear(&mut self) -> bool {
        while let Ok(news) = self.news.try_recv() {
            match news {
                News::Came(id, sent) => self.guests.push(Guest {
                    id,
                    name: None,
                    wants_seat: false,
                    is_away: false,
                    refusal: None,
                    tap: None,
                    has_tapped: false,
                    sent,
                }),
                News::Away(id, is_away) => {
                    if let Some(guest) = self.guest(id) {
                        guest.is_away = is_away;
                    }
                }
                News::Tapped(id, counter, reply) => {
                    if let Some(guest) = self.guest(id) {
                        guest.tap = Some((counter, reply));
                    }
                }
            }
        }
        self.guests.iter().any(|guest| guest.tap.is_some())
    }

    /// One for each guest.
    pub fn show(&mut self, pages: Vec<Page>) {
        for (guest, page) in self.guests.iter_mut().zip(pages) {
            guest.show(page);
        }
    }

    /// The replies to the forms that were last shown, so show the present ones first. A name is
    /// taken here.
    pub fn take_replies(&mut self) -> Vec<(GuestId, Reply)> {
        let mut replies = Vec::new();
        for guest in &mut self.guests {
            let sent = guest.sent.borrow();
            let Some((_, reply)) = guest.tap.take().filter(|&(counter, _)| counter == sent.counter)
            else {
                continue;
            };
            guest.has_tapped = true;
            guest.refusal = None;
            match reply {
                Reply::Text(name) if sent.page.form.field == Some(NAME) => {
                    guest.name = Some(Player::new(0, &name, false).name);
                    guest.wants_seat = true;
                }
                reply => replies.push((guest.id, reply)),
            }
        }
        replies
    }
}

impl Drop for Door {
    /// The server lingers a moment, so that phones which are waiting for news get this.
    fn drop(&mut self) {
        let how = "If they start again, there will be a new code to scan.";
        let farewell =
            Page { headline: "The host has gone".into(), is_last: true, ..Page::waiting(how) };
        self.show(vec![farewell; self.guests.len()]);
        self.server.stop();
    }
}
