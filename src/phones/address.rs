//! Where to listen, and what to tell guests to open.

use std::io::ErrorKind;
use std::net::{IpAddr, Ipv4Addr, SocketAddr, TcpListener};

use crate::base::bulk::Order;
use crate::base::text::printable;
use crate::{Error, Result};

const USUAL_PORT: u16 = 4711;
/// How the names of networks begin that only this machine, its containers or a VPN are on.
const VIRTUAL: [&str; 14] = [
    "br-",
    "bridge",
    "docker",
    "lxc",
    "podman",
    "tailscale",
    "tap",
    "tun",
    "utun",
    "veth",
    "vir",
    "vm",
    "wg",
    "zt",
];

/// What `--listen` and `--url` ask for.
#[derive(Clone, Debug, Default)]
pub struct Entrance {
    pub listen: Option<SocketAddr>,
    /// It ends in `/`.
    pub url: Option<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Network {
    pub name: String,
    pub address: IpAddr,
}

impl Network {
    /// The lower, the likelier that phones in the room are on it.
    fn rank(&self) -> u8 {
        let name = self.name.to_lowercase();
        let IpAddr::V4(address) = self.address else { return 0 };
        match address.octets() {
            _ if address.is_link_local() => 5,
            _ if name.contains("vpn") || VIRTUAL.iter().any(|start| name.starts_with(start)) => 4,
            // VirtualBox's own, which on Windows is called Ethernet like any other.
            [192, 168, 56, _] => 4,
            [192, 168, ..] => 0,
            [10, ..] => 1,
            _ if address.is_private() => 2,
            _ => 3,
        }
    }
}

fn own_networks() -> Vec<Network> {
    let mut networks = Vec::new();
    for interface in if_addrs::get_if_addrs().unwrap_or_default() {
        if interface.ip().is_ipv4() && interface.is_oper_up() && !interface.is_loopback() {
            networks.push(Network { name: printable(&interface.name), address: interface.ip() });
        }
    }
    networks.order_by_key(Network::rank);
    networks
}

impl Entrance {
    /// For `--url`.
    pub fn read_url(text: &str) -> Result<String, String> {
        let rest = text.strip_prefix("https://").or(text.strip_prefix("http://"));
        if rest.is_none_or(|rest| rest.is_empty() || rest.starts_with('/')) {
            return Err("it must begin with http:// or https://, and then name a host".into());
        }
        if text.contains(['?', '#', ' ']) || printable(text) != text || text.len() > 200 {
            return Err("the code goes after it, so it must be short, with no ?, # or space".into());
        }
        Ok(format!("{}/", text.trim_end_matches('/')))
    }

    /// Those to choose from, the likeliest first. There is at least one.
    pub fn networks(&self) -> Vec<Network> {
        let only = |address| vec![Network { name: String::new(), address }];
        let loopback = only(Ipv4Addr::LOCALHOST.into());
        match self.listen.map(|listen| listen.ip()) {
            Some(address) if !address.is_unspecified() => only(address),
            _ if self.url.is_some() => loopback,
            _ => [own_networks(), loopback].concat(),
        }
    }

    /// A port that was asked for, or that a tunnel leads to, is never changed for another.
    pub fn bind(&self, network: IpAddr) -> Result<TcpListener> {
        let address = self.listen.unwrap_or((network, USUAL_PORT).into());
        let is_free_to_choose = self.listen.is_none() && self.url.is_none();
        let bound = match TcpListener::bind(address) {
            Err(_) if is_free_to_choose => TcpListener::bind((network, 0)),
            bound => bound,
        };
        bound.map_err(|error| {
            let cause = match error.kind() {
                ErrorKind::AddrInUse => "another program has that port".into(),
                ErrorKind::AddrNotAvailable => "this computer does not have that address".into(),
                _ => error.to_string(),
            };
            Error::refused(format!("cannot listen for phones on {address}: {cause}"))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_network_of_the_room_comes_before_vpns_and_containers() {
        let in_order = [
            ("wlan0", "192.168.1.23"),
            ("Wi-Fi", "10.20.0.7"),
            ("en0", "172.20.10.2"),
            ("eth0", "203.0.113.9"),
            ("vEthernet (WSL)", "192.168.80.1"),
            ("eth1", "169.254.3.3"),
        ];
        let rank = |(name, address): (&str, &str)| {
            Network { name: name.into(), address: address.parse().unwrap() }.rank()
        };
        assert_eq!(in_order.map(rank), [0, 1, 2, 3, 4, 5]);
        for other in
            [("docker0", "172.17.0.1"), ("utun3", "10.8.0.2"), ("Ethernet 2", "192.168.56.1")]
        {
            assert_eq!(rank(other), 4);
        }
    }

    #[test]
    fn a_url_is_ready_for_the_code_and_listens_on_loopback() {
        let url = Entrance::read_url("https://example.org/game").ok();
        assert_eq!(url.as_deref(), Some("https://example.org/game/"));
        assert!(Entrance { listen: None, url }.networks()[0].address.is_loopback());
        for bad in ["example.org", "http://", "https://example.org/?a=", "http://a\x1b[2J"] {
            assert!(Entrance::read_url(bad).is_err(), "{bad}");
        }
    }
}
