#!/usr/bin/env python3
"""Write random stacks of networks, servers and load balancers, each in a folder of its own.

Every choice has usual answers and odd ones, and most stacks take one odd answer. An odd answer may be a
mistake or a near miss: only the real services say which. The stacks expect an external network "public".
"""

import argparse
import json
import random
from pathlib import Path
from typing import Any

Map = dict[str, Any]

OMIT = object()
ODD_SHARE = 0.8
SUBNETS = ["subnet", "subnet6", "back_subnet"]
# The parts of a stack. Small stacks keep the real services quick.
THEMES = ["subnet", "subnet", "subnet more_subnets", "security_groups", "security_groups", "subnet more_subnets router", "subnet security_groups port",
          "subnet more_subnets port more_ports", "subnet router port floating", "subnet port servers", "subnet load_balancer", "subnet load_balancer"]


def ref(name: str) -> Map:
    return {"get_resource": name}


def pool(start: str, end: str) -> Map:
    return {"start": start, "end": end}


def route(destination: str, nexthop: str) -> Map:
    return {"destination": destination, "nexthop": nexthop}


def ports(protocol: Any, low: Any = OMIT, high: Any = OMIT, **rest: Any) -> Map:
    return present({"protocol": protocol, "port_range_min": low, "port_range_max": high, **rest})


def present(properties: Map) -> Map:
    return {key: value for key, value in properties.items() if value is not OMIT}


class Builder:
    """Makes the resources of one stack, each after those that it needs."""

    def __init__(self, seed: str, odd_choice: str = "") -> None:
        self.seed, self.odd_choice = seed, odd_choice
        self.choices: dict[str, float] = {}
        self.resources: Map = {}
        self.base = "10.{}.{}".format(*random.Random(seed).sample(range(1, 200), 2))
        for part in self.pick("theme", THEMES).split():
            self.choices = dict.fromkeys(self.choices, 0.3)  # the last part has most of the odd answers
            getattr(self, part)()

    def pick(self, choice: str, usual: list[Any], odd: list[Any] | None = None) -> Any:
        if odd:
            self.choices[choice] = len(odd)
        return random.Random(self.seed + choice).choice(odd if odd and choice == self.odd_choice else usual)

    def add(self, name: str, kind: str, /, after: list[str] | None = None, **properties: Any) -> None:
        self.resources[name] = {"type": f"OS::{kind}", "properties": present(properties)}
        if waits := [other for other in after or [] if other in self.resources]:
            self.resources[name]["depends_on"] = waits

    def other(self, name: str) -> Map:
        """Refers to the second network or its subnet, or to the first in a stack that has no second."""
        return ref(name if name in self.resources else {"back": "net", "back_subnet": "subnet"}[name])

    def at(self, host: int) -> str:
        return f"{self.base}.{host}"

    def subnet(self) -> None:
        at = self.at
        self.add("net", "Neutron::Net", port_security_enabled=self.pick("net security", [OMIT, True], [False]),
                 name=self.pick("net name", [OMIT, "inner"], ["n" * 255, "n" * 256]),
                 tags=self.pick("net tags", [OMIT, ["a", "b"]], [["a", "a"], ["t" * 61]]))
        self.add(
            "subnet", "Neutron::Subnet", network=ref("net"),
            cidr=self.pick("cidr", [at(0) + "/24"], [at(9) + "/24", at(0) + "/31", at(0) + "/29", "fd00:1::/64", "127.0.0.0/24",
                                                    "0.0.0.0/0", "224.0.1.0/24", at(0) + "/23"]),
            gateway_ip=self.pick("gateway", [OMIT, OMIT, at(1), at(254)], [None, "", at(0), at(255), "192.0.2.1", "fd00::1", at(10), at(120)]),
            allocation_pools=self.pick(
                "pools", [OMIT, [pool(at(100), at(200))], [pool(at(100), at(149)), pool(at(150), at(200))]],
                [[pool(at(1), at(254))], [pool(at(0), at(50))], [pool(at(100), at(255))], [pool(at(200), at(100))], [],
                 [pool(at(100), at(150)), pool(at(150), at(200))], [pool(at(100), "192.0.2.9")], [pool(at(100), at(100))]]),
            dns_nameservers=self.pick("dns", [OMIT, ["192.0.2.53", "198.51.100.53"]],
                                      [["ns.example.org"], ["192.0.2.53"] * 2, ["192.0.2.53", " 192.0.2.54"], ["fd00::53"], ["0.0.0.0"], [""]]),
            host_routes=self.pick("routes", [OMIT, [route("198.51.100.0/24", at(9))]],
                                  [[route("198.51.100.1/24", at(9))], [route("127.0.0.0/8", at(9))], [route("0.0.0.0/0", "192.0.2.9")],
                                   [route("198.51.100.0/24", at(9))] * 2, [route("fd00::/64", at(9))]]))

    def more_subnets(self) -> None:
        at = self.at
        self.add("back", "Neutron::Net")
        self.add("back_subnet", "Neutron::Subnet", after=["subnet"], network=ref(self.pick("back network", ["back"], ["net"])),
                 cidr=self.pick("back cidr", ["172.16.0.0/24"], [at(0) + "/24", at(128) + "/25", "10.0.0.0/8"]))
        if self.pick("dual stack", [True, False, False]):
            mode = self.pick("mode", ["slaac", "dhcpv6-stateful", "dhcpv6-stateless"])
            self.add("subnet6", "Neutron::Subnet", network=ref("net"), ip_version=6, ipv6_address_mode=mode,
                     cidr=self.pick("cidr6", ["fd00:6::/64"], ["fd00:6::/80", "fd00:6::/127", "fd00:6::/56"]),
                     ipv6_ra_mode=self.pick("ra", [mode], [OMIT]), enable_dhcp=self.pick("dhcp6", [OMIT], [False]))

    def router(self) -> None:
        at = self.at
        self.add("router", "Neutron::Router",
                 external_gateway_info=self.pick("external", [{"network": "public"}], [OMIT, {"network": self.other("back")}]))
        if self.pick("uplink", [True], [False]):
            self.add("uplink", "Neutron::RouterInterface", router=ref("router"), subnet=ref("subnet"))
        second = self.pick("second uplink", ["", "back_subnet", "subnet6"], ["subnet"])
        if second in self.resources:
            self.add("uplink2", "Neutron::RouterInterface", after=["uplink"], router=ref("router"), subnet=ref(second))
        if self.pick("extra route", [True, False, False]):
            self.add("route", "Neutron::ExtraRoute", router_id=ref("router"),
                     destination=self.pick("destination", ["203.0.113.0/24"], ["203.0.113.1/24", "0.0.0.0/0"]),
                     nexthop=self.pick("nexthop", [at(9)], [at(1), at(254), "172.24.4.9"]))

    def security_groups(self) -> None:
        usual = [ports("tcp", 443, 443), ports("udp", 1, 65535), ports("icmp", 8, 0), ports("112"), ports("TCP", 80, 81),
                 ports("tcp", 80, 80, ethertype="IPv6", remote_ip_prefix="::/0"), ports(OMIT, remote_mode="remote_group_id")]
        odd = [ports("tcp", 0, 65535), ports("udp", 53), ports("tcp", OMIT, 80), ports("tcp", 90, 80), ports(OMIT, 22, 22), ports(OMIT, 1, 65535),
               ports("tcp", remote_ip_prefix="::/0"), ports("tcp", ethertype="IPv6", remote_ip_prefix="10.0.0.0/8"), ports("any"), ports("-1"),
               ports("icmp", 300), ports("icmp", OMIT, 0), ports("112", 1, 2), ports("icmpv6"), ports("icmp", ethertype="IPv6"),
               ports("tcp", remote_ip_prefix="::/0", remote_mode="remote_group_id"), ports("icmp", 1, 65535), ports("tcp", 22, 22)]
        self.add("group", "Neutron::SecurityGroup", name=self.pick("group name", [OMIT, "web"], ["Default"]),
                 rules=[ports("tcp", 22, 22), self.pick("inline rule", usual, odd)])
        self.add("rule", "Neutron::SecurityGroupRule", security_group=ref("group"), **self.pick(
            "rule", [ports(OMIT, 8080, 8080), ports("udp", 53, 53), ports("tcp", direction="egress"), ports("tcp", 22, 22, remote_group=ref("group"))],
            [ports(OMIT, 22, 22), ports("tcp", 22, 22, remote_ip_prefix="0.0.0.0/0"), ports("tcp", 22, 22, remote_ip_prefix="10.0.0.0/8"),
             ports("udp", 0, 53), ports("tcp", 25), ports("icmp", 256), ports("tcp", remote_ip_prefix="fd00::/8"), ports("icmpv6")]))

    def port(self) -> None:
        at, groups = self.at, [ref("group")] if "group" in self.resources else OMIT
        self.add(
            "port", "Neutron::Port", after=SUBNETS, network=ref("net"), security_groups=groups,
            port_security_enabled=self.pick("port security", [OMIT, True], [False]),
            mac_address=self.pick("mac", [OMIT, "fa:16:3e:00:00:01"], ["00:00:00:00:00:00", "ff:ff:ff:ff:ff:ff", "fa:16:3e:00:00:02"]),
            allowed_address_pairs=self.pick("pairs", [OMIT, [{"ip_address": at(50)}]], [[{"ip_address": at(50)}] * 2, [{"ip_address": "0.0.0.0/0"}]]),
            fixed_ips=self.pick(
                "fixed", [OMIT, [{"subnet": ref("subnet")}], [{"ip_address": at(10)}], [{"subnet": ref("subnet"), "ip_address": at(10)}]],
                [[{"ip_address": at(0)}], [{"ip_address": at(255)}], [{"ip_address": "192.0.2.10"}], [{"ip_address": at(11)}], [{"ip_address": at(1)}],
                 [{"subnet": self.other("back_subnet")}], [{"ip_address": at(10)}] * 2, [{"ip_address": at(10)}, {"ip_address": at(12)}],
                 [{"ip_address": "fd00:6::10"}], [{"subnet": ref("subnet"), "ip_address": "172.16.0.10"}], [{}]]))
        self.add("port2", "Neutron::Port", after=SUBNETS, network=ref("net"), fixed_ips=[{"ip_address": at(11)}], mac_address="fa:16:3e:00:00:02")

    def more_ports(self) -> None:
        at = self.at
        if self.pick("port group", [True, True, False]):
            address = self.pick("member address", [f"{self.base}.3%index%"], [at(30), f"{self.base}.1%index%", f"{self.base}.25%index%"])
            member = {"type": "OS::Neutron::Port", "properties": {"network": ref("net"), "fixed_ips": [{"ip_address": address}]}}
            self.add("many", "Heat::ResourceGroup", after=SUBNETS, count=self.pick("count", [1, 2, 3]), resource_def=member)
        else:
            self.add("parent", "Neutron::Port", after=SUBNETS, network=ref("back"))
            self.add("child", "Neutron::Port", after=SUBNETS, network=ref("back"))
            self.add("child2", "Neutron::Port", after=SUBNETS, network=ref("back"))
            subports = self.pick("subports", [[("child", 1), ("child2", 2)]], [[("child", 1), ("child2", 1)], [("parent", 1)]])
            self.add("trunk", "Neutron::Trunk", port=ref("parent"),
                     sub_ports=[{"port": ref(name), "segmentation_type": "vlan", "segmentation_id": tag} for name, tag in subports])

    def floating(self) -> None:
        at = self.at
        external = self.pick("floating network", ["public"], [ref("net")])
        target = {"port_id": ref("port"), "fixed_ip_address": self.pick("floating fixed", [OMIT], [at(10), at(77)])}
        if self.pick("association", [True, False]):
            self.add("address", "Neutron::FloatingIP", floating_network=external)
            self.add("association", "Neutron::FloatingIPAssociation", after=["uplink"], floatingip_id=ref("address"), **target)
        else:
            self.add("address", "Neutron::FloatingIP", after=["uplink"], floating_network=external, **target)
        if other := self.pick("second address", ["", "port2"], ["port"]):
            self.add("address2", "Neutron::FloatingIP", after=["uplink", "association"], floating_network="public", port_id=ref(other))

    def servers(self) -> None:
        at, waits = self.at, ["subnet", "subnet6", "back_subnet", "uplink", "port", "port2", "many"]
        self.add("server", "Nova::Server", after=waits, image="debian", flavor="small", networks=[{"port": ref("port")}],
                 name=self.pick("server name", [OMIT, "web 1"], [" web", "web ", "a/b"]),
                 metadata=self.pick("metadata", [OMIT, {"tier": 2}], [{"a/b": "c"}, {"k": "v" * 256}, {"k": ["v" * 200]}]),
                 tags=self.pick("server tags", [OMIT, ["web"]], [["a/b"], ["t" * 61], ["a b"]]))
        self.add("server2", "Nova::Server", after=[*waits, "server"], image="debian", flavor="small", networks=self.pick(
            "attachments", [[{"network": ref("net")}], [{"port": ref("port2")}], [{"subnet": ref("subnet"), "fixed_ip": at(20)}]],
            [[{"port": ref("port")}], [{"port": ref("port2")}] * 2, [{"network": ref("net"), "fixed_ip": at(11)}], [{"network": ref("net")}] * 2,
             [{"network": ref("net"), "fixed_ip": "192.0.2.20"}], [{"network": "private", "subnet": ref("subnet")}]]))

    def load_balancer(self) -> None:
        at = self.at
        self.add("lb", "Octavia::LoadBalancer", after=["port", "port2", "many", "uplink", "server2"], vip_subnet=ref("subnet"),
                 vip_address=self.pick("vip", [OMIT, at(40)], [at(11), at(255), "192.0.2.40"]))
        front, back, check = self.pick("protocols", [("HTTP", "HTTP", "HTTP"), ("HTTP", "HTTP", "HTTP"), ("TCP", "HTTP", "TCP"),
                                                     ("HTTPS", "TCP", "PING"), ("UDP", "UDP", "UDP-CONNECT")])
        self.add("listener", "Octavia::Listener", loadbalancer=ref("lb"), protocol_port=80,
                 protocol=self.pick("listener protocol", [front], ["PROXY", "UDP", "HTTPS", "TCP"]),
                 allowed_cidrs=self.pick("allowed", [OMIT, ["192.0.2.0/24"]], [["fd00::/64"], ["192.0.2.1/24"]]))
        if other := self.pick("second listener", [None, ("TCP", 81)], [("TCP", 80), ("UDP", 80), ("HTTP", 80)]):
            self.add("listener2", "Octavia::Listener", after=["listener"], loadbalancer=ref("lb"), protocol=other[0], protocol_port=other[1])
        self.add("pool", "Octavia::Pool", listener=ref("listener"), lb_algorithm="ROUND_ROBIN",
                 protocol=self.pick("pool protocol", [back], ["HTTP", "HTTPS", "TCP", "UDP", "PROXY", "TERMINATED_HTTPS"]),
                 session_persistence=self.pick("persistence", [OMIT, {"type": "SOURCE_IP"}], [
                     {"type": "HTTP_COOKIE"}, {"type": "HTTP_COOKIE", "cookie_name": "id"}, {"type": "APP_COOKIE", "cookie_name": "my id"}]))
        if owner := self.pick("second pool", [None, {"loadbalancer": ref("lb")}], [{"listener": ref("listener")}]):
            self.add("pool2", "Octavia::Pool", after=["pool"], lb_algorithm="ROUND_ROBIN", protocol=back, **owner)
        http = check == "HTTP"
        self.add("monitor", "Octavia::HealthMonitor", pool=ref("pool"), delay=5, max_retries=3, timeout=self.pick("timeout", [3], [9]),
                 type=self.pick("monitor type", [check], ["TCP", "PING", "HTTPS", "UDP-CONNECT"]),
                 url_path=self.pick("path", [OMIT, "/up" if http else OMIT], ["up", "/up?full=1", "/a b", ""]),
                 expected_codes=self.pick("codes", [OMIT, "200-204" if http else OMIT], ["2xx", "200, 204", "200-204,301"]))
        self.add("member", "Octavia::PoolMember", pool=ref("pool"), address=at(10), protocol_port=80)
        address, port = self.pick("second member", [(at(11), 80), (at(10), 81)], [(at(10), 80), ("192.0.2.10", 80)])
        self.add("member2", "Octavia::PoolMember", after=["member"], pool=ref("pool"), address=address, protocol_port=port)
        if front == "HTTP":
            self.add("policy", "Octavia::L7Policy", listener=ref("listener"), action="REDIRECT_TO_URL",
                     redirect_url=self.pick("url", ["https://example.org/"], ["example.org", "/login", "ftp://example.org"]))
            kind, compare, text = self.pick("l7", [("PATH", "STARTS_WITH", "/api"), ("PATH", "REGEX", r".*\.php")], [
                ("PATH", "REGEX", "*.php"), ("FILE_TYPE", "CONTAINS", "php"), ("HOST_NAME", "EQUAL_TO", "a b"), ("PATH", "EQUAL_TO", '"a b"')])
            self.add("l7rule", "Octavia::L7Rule", l7policy=ref("policy"), type=kind, compare_type=compare, value=text)


def rewire(data: Any, replace: dict[str, Map]) -> Any:
    """Returns data with other expressions in place of the references to some resources."""
    if isinstance(data, list):
        return [rewire(item, replace) for item in data]
    if not isinstance(data, dict):
        return data
    return replace.get(data.get("get_resource", "")) or {key: rewire(item, replace) for key, item in data.items()}


def nest(resources: Map, chance: random.Random) -> dict[str, Map]:
    """Moves a run of resources into a nested template. What is before it comes first, and what is after it last."""
    names = list(resources)
    start, end = sorted(chance.sample(range(len(names) + 1), 2))
    before, inside, after = names[:start], names[start:end], names[end:]
    inner = {name: rewire(resources[name], {other: {"get_param": other} for other in before}) for name in inside}
    outer = {name: resources[name] for name in before}
    outer["part"] = {"type": "part.yaml", "properties": {name: ref(name) for name in before}}
    for name in after:
        outer[name] = rewire(resources[name], {other: {"get_attr": ["part", other]} for other in inside})
        outer[name]["depends_on"] = ["part", *(other for other in outer[name].get("depends_on", []) if other not in inside)]
    for resource in inner.values():
        resource["depends_on"] = [other for other in resource.get("depends_on", []) if other in inside]
    return {"main.yaml": {"resources": outer},
            "part.yaml": {"parameters": {name: {"type": "string"} for name in before}, "resources": inner,
                          "outputs": {name: {"value": ref(name)} for name in inside}}}


def parameterize(template: Map, chance: random.Random) -> None:
    """Turns some texts into parameters with defaults."""
    for name, resource in template["resources"].items():
        for key, text in resource["properties"].items():
            if isinstance(text, str) and chance.random() < 0.15:
                template.setdefault("parameters", {})[f"{name}_{key}"] = {"type": "string", "default": text}
                resource["properties"][key] = {"get_param": f"{name}_{key}"}


def stack(seed: str) -> dict[str, Map]:
    chance = random.Random(seed)
    builder = Builder(seed)
    if chance.random() < ODD_SHARE:
        builder = Builder(seed, chance.choices(list(builder.choices), list(builder.choices.values()))[0])
    files: dict[str, Map] = nest(builder.resources, chance) if chance.random() < 0.35 else {"main.yaml": {"resources": builder.resources}}
    parameterize(files["main.yaml"], chance)
    files["main.yaml"]["description"] = f"Odd choice: {builder.odd_choice or 'none'}"
    return files


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--count", type=int, default=300)
    parser.add_argument("--seed", default="1")
    args = parser.parse_args()
    for number in range(args.count):
        folder = args.folder / f"{number:03}"
        folder.mkdir(parents=True)
        for name, template in stack(f"{args.seed}/{number}").items():
            (folder / name).write_text(json.dumps({"heat_template_version": "wallaby", **template}, indent=1) + "\n")


if __name__ == "__main__":
    main()
