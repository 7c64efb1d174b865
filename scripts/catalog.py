#!/usr/bin/env python3
"""Make the catalog of one OpenStack release from the Heat that this Python can import.

The file goes to internal/catalog/releases/RELEASE.json. No cloud is needed.
"""

import argparse
import importlib.metadata
import json
import logging
import sys
import warnings
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any
from unittest import mock

Record = dict[str, Any]

FORMAT = 1
RELEASES = Path(__file__).resolve().parent.parent / "internal" / "catalog" / "releases"
# The members that have a line for each type. The Go reader relies on that layout.
TYPE_SECTIONS = ("template_types", "types")
DEFAULT_ETC = "/etc/heat"

# What further attribute names mean, by the class that defines get_attribute.
DYNAMIC_ATTRIBUTES = {
    "Resource": None,
    "AutoScalingResourceGroup": "member_index",
    "Cluster": "schema_only",
    "NestedStack": "stack_outputs",
    "NoneResource": "any",
    "ResourceChain": "group",
    "ResourceGroup": "group",
    "SoftwareDeployment": "config_outputs",
    "SoftwareDeploymentGroup": "member_config_outputs",
    "TemplateResource": "template",
}


class CatalogError(Exception):
    """Something that a person has to look at."""


def present(**fields: Any) -> Record:
    """Leave out what is None, False or an empty collection."""
    return {key: item for key, item in fields.items() if item}


class Heat:
    """The installed Heat, with its default configuration and none of the machine's."""

    def __init__(self) -> None:
        warnings.simplefilter("ignore")
        logging.disable(logging.CRITICAL)
        try:
            from heat.common import config  # noqa: F401 (registers the options)
            from heat.engine import plugin_manager, resources, template
            from oslo_config import cfg
        except ImportError as error:
            raise CatalogError(f"{sys.executable} cannot import Heat: {error}") from error
        cfg.CONF(args=[], project="heat", default_config_files=[], default_config_dirs=[])
        cfg.CONF.set_override("plugin_dirs", [])

        self.distribution = importlib.metadata.distribution("openstack-heat")
        self.template_classes = template._get_template_extension_manager()
        manager = plugin_manager.PluginManager(resources.__name__)
        # Not "available_resource": which clients are installed here says nothing of the release.
        self.classes: dict[str, Any] = dict(plugin_manager.PluginMapping(["resource"]).load_all(manager))
        self.names = {cls: name for name, cls in sorted(self.classes.items(), reverse=True)}

    def custom_constraints(self) -> list[str]:
        return sorted(self.distribution.entry_points.select(group="heat.constraints").names)

    def template_versions(self) -> dict[str, dict[str, str]]:
        classes = {name: self.template_classes[name].plugin for name in self.template_classes.names()}
        dates = {cls: text for name, cls in classes.items() if (text := name.partition(".")[2])[0].isdigit()}
        versions: dict[str, dict[str, str]] = {}
        for name, cls in classes.items():
            key, _, text = name.partition(".")
            versions.setdefault(key, {})[text] = dates[cls]
        return versions

    def support(self, status: Any) -> Record:
        return present(
            status=status.status,
            version=status.version and status.version.strip(),
            substitute=self.names.get(status.substitute_class),
            previous=status.previous_status and self.support(status.previous_status),
        )

    def notable_support(self, status: Any) -> Record | None:
        record = self.support(status)
        return None if record == {"status": "SUPPORTED"} else record

    def schemas(self, schemas: Mapping[str, Any]) -> dict[str, Record]:
        from heat.engine import properties

        return {name: self.schema(schema) for name, schema in properties.schemata(schemas).items()}

    def schema(self, schema: Any) -> Record:
        record = present(
            type=schema.type,
            required=schema.required,
            constraints=[constraint_record(constraint) for constraint in schema.constraints],
            update_allowed=schema.update_allowed,
            immutable=schema.immutable,
            allow_conversion=schema.allow_conversion,
            support=self.notable_support(schema.support_status),
        )
        if schema.default is not None:
            record["default"] = schema.default
        if not schema.implemented:
            record["implemented"] = False
        if schema.schema is not None and schema.type == schema.LIST:
            record["item"] = self.schema(schema.schema["*"])
        elif schema.schema is not None:
            record["schema"] = self.schemas(schema.schema)
        return record

    def attributes(self, cls: Any) -> dict[str, Record]:
        from heat.engine import attributes

        schemas = attributes.schemata({**cls.attributes_schema, **cls.base_attributes_schema})
        return {
            name: present(type=schema.type, support=self.notable_support(schema.support_status))
            for name, schema in schemas.items()
        }

    def type(self, cls: Any) -> Record:
        properties = self.schemas(cls.properties_schema)
        rules = translation_rules(cls, properties)
        for rule in rules:
            annotate(rule, properties)
        return present(
            support=self.support(cls.support_status),
            attributes=self.attributes(cls),
            update_policy=self.schemas(cls.update_policy_schema),
            dynamic_attributes=dynamic_attributes(cls),
            any_properties=any(base.__name__ == "NoneResource" for base in cls.__mro__),
            snapshot_policy=hasattr(cls, "handle_snapshot_delete"),
            client=cls.default_client_name,
            entity=cls.entity,
            extension=cls.required_service_extension,
            translation_rules=rules,
        ) | {"properties": properties}

    def template_type(self, path: Path) -> Record:
        from heat.common import template_format
        from heat.engine import template
        from heat.engine.resources.template_resource import TemplateResource

        properties, attributes = TemplateResource.get_schemas(template.Template(template_format.parse(path.read_text())), {})
        members = {"properties_schema": properties, "attributes_schema": attributes}
        return self.type(type("TemplateType", (TemplateResource,), members))


def constraint_record(constraint: Any) -> Record:
    kinds = {kind: limits for kind, limits in constraint.items() if kind != "description"}
    return {"custom": kinds["custom_constraint"]} if "custom_constraint" in kinds else kinds


def dynamic_attributes(cls: Any) -> str | None:
    owner = next(base for base in cls.__mro__ if "get_attribute" in vars(base)).__name__
    if owner not in DYNAMIC_ATTRIBUTES:
        raise CatalogError(f"{owner} has a get_attribute of its own: read it, and add it to DYNAMIC_ATTRIBUTES")
    return DYNAMIC_ATTRIBUTES[owner]


class ClientPlugin:
    """Stands for a service's client. Its constants name the entities to look up."""

    def __init__(self, service: str) -> None:
        self.service = service

    def __getattr__(self, name: str) -> Any:
        plugin = importlib.metadata.entry_points(group="heat.clients")[self.service].load()
        return getattr(plugin, name) if name.isupper() else mock.Mock()


class Probe:
    """Properties with the given values, which note the names that are read."""

    def __init__(self, values: Record) -> None:
        self.values = values
        self.read: set[str] = set()

    def get(self, name: str, default: Any = None) -> Any:
        self.read.add(name)
        return self.values.get(name, default)

    __getitem__ = get


def rules_for(cls: Any, properties: Probe) -> list[Record]:
    resource = object.__new__(cls)
    resource.properties = properties
    resource.client_plugin = lambda name=None: ClientPlugin(name or cls.default_client_name)
    resource.is_using_neutron = lambda: True
    return [
        present(
            rule=rule.rule,
            translation_path=rule.translation_path,
            value=rule.value,
            value_name=rule.value_name,
            value_path=rule.value_path,
            custom_value_path=rule.custom_value_path,
            client=rule.client_plugin and rule.client_plugin.service,
            finder=rule.finder,
            entity=rule.entity,
        )
        for rule in resource.translation_rules(properties) or []
    ]


def allowed_values(schema: Record) -> list[Any]:
    return [value for constraint in schema.get("constraints", []) for value in constraint.get("allowed_values", [])]


def translation_rules(cls: Any, schemas: dict[str, Record]) -> list[Record]:
    """Find a type's rules, and how they change with each property that it reads to make them."""
    choices = {name: values for name, schema in schemas.items() if schema.get("required") and (values := allowed_values(schema))}
    usual = {name: values[0] for name, values in choices.items()}
    probe = Probe(usual)
    constant = rules_for(cls, probe)
    rules = [dict(rule) for rule in constant]
    for name in sorted(probe.read):
        if name not in choices:
            with_value = rules_for(cls, Probe(usual | {name: {"$property": name}}))
            rules += [rule | {"when_truthy": name} for rule in with_value if rule not in constant]
            continue
        variants = {value: rules_for(cls, Probe(usual | {name: value})) for value in choices[name]}
        for index, rule in enumerate(rules[: len(constant)]):
            entities = {value: variant[index].get("entity") for value, variant in variants.items()}
            if len(set(entities.values())) > 1:
                del rule["entity"]
                rule["entity_from"] = {"property": name, "values": entities}
    return rules


def schema_at(schemas: dict[str, Record], path: list[str]) -> Record | None:
    schema = schemas.get(path[0])
    if schema is None or len(path) == 1:
        return schema
    while "item" in schema:
        schema = schema["item"]
    return schema_at(schema.get("schema", {}), path[1:])


def source_path(rule: Record) -> list[str]:
    if "value_name" in rule:
        return [*rule["translation_path"][:-1], rule["value_name"]]
    if rule["rule"] == "Add" and "when_truthy" in rule:
        return [rule["when_truthy"]]
    return list(rule.get("value_path", []))


def annotate(rule: Record, schemas: dict[str, Record]) -> None:
    """Mark a rule that has no target, or point the old end of a rule at the current one."""
    target, source = rule["translation_path"], source_path(rule)
    if schema_at(schemas, target) is None:
        rule["dangling"] = True
    elif source and "custom_value_path" not in rule:
        for old, new in ((source, target), (target, source)):
            schema = schema_at(schemas, old)
            if schema and schema.get("support", {}).get("status") in ("DEPRECATED", "HIDDEN"):
                schema["replaced_by"] = new
                return


def read_registry(etc: Path) -> dict[str, str]:
    from heat.common import environment_format

    path = etc / "environment.d" / "default.yaml"
    if not path.is_file():
        raise CatalogError(f"there is no {path}; give the etc/heat folder of Heat's source or package with --etc")
    return dict(environment_format.parse(path.read_text())["resource_registry"])


def make_catalog(heat: Heat, release: str, etc: Path) -> Record:
    registry = read_registry(etc)
    shipped = f"file://{DEFAULT_ETC}/"
    return {
        "format": FORMAT,
        "release": release,
        "custom_constraints": heat.custom_constraints(),
        "template_versions": heat.template_versions(),
        "registry": registry,
        "template_types": {
            name: heat.template_type(etc / target.removeprefix(shipped))
            for name, target in registry.items()
            if target.startswith(shipped)
        },
        "types": {name: heat.type(cls) for name, cls in heat.classes.items()},
    }


def members(record: Record, nested: tuple[str, ...] = ()) -> Iterator[str]:
    for key, item in sorted(record.items()):
        text = layout(item) if key in nested else json.dumps(item, sort_keys=True, separators=(",", ":"))
        yield f"{json.dumps(key)}:{text}"


def layout(record: Record, nested: tuple[str, ...] = ()) -> str:
    return "{\n" + ",\n".join(members(record, nested)) + "\n}"


def render(catalog: Record, source: Record) -> bytes:
    return (layout(catalog | {"source": source}, TYPE_SECTIONS) + "\n").encode()


def differing(old: bytes, new: bytes) -> list[str]:
    """Name the types and other members whose lines differ."""
    changed = set(old.splitlines()) ^ set(new.splitlines())
    return sorted({line.partition(b'":')[0].lstrip(b'"').decode() for line in changed})


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("release", help="the release's name, such as zed or 2026.1")
    parser.add_argument("--etc", type=Path, default=Path(DEFAULT_ETC), help="Heat's etc/heat folder (default: %(default)s)")
    parser.add_argument("--check", action="store_true", help="write nothing, and exit with 1 if the file would change")
    parser.add_argument("--ref", help="the branch or tag that Heat was installed from, for the record")
    parser.add_argument("--commit", help="the commit that Heat was installed from, for the record")
    return parser.parse_args()


def run(arguments: argparse.Namespace) -> int:
    heat = Heat()
    catalog = make_catalog(heat, arguments.release, arguments.etc)
    path = RELEASES / f"{arguments.release}.json"
    old = path.read_bytes() if path.exists() else b""
    # While the facts stay the same, so does the record of where they were first read.
    same_source = render(catalog, json.loads(old)["source"] if old else {})
    if same_source == old and (arguments.check or not (arguments.ref or arguments.commit)):
        print(f"{path.name} is what Heat {heat.distribution.version} gives")
        return 0
    if arguments.check:
        problem = "differs in " + (", ".join(differing(old, same_source)) or "its layout") if old else "does not exist"
        print(f"{path.name} {problem}", file=sys.stderr)
        return 1
    source = present(heat_version=heat.distribution.version, ref=arguments.ref, commit=arguments.commit)
    partial = path.with_suffix(".partial")
    partial.write_bytes(render(catalog, source))
    partial.replace(path)
    print(f"wrote {len(catalog['types'])} types to {path}")
    return 0


if __name__ == "__main__":
    try:
        sys.exit(run(parse_arguments()))
    except CatalogError as error:
        print(f"catalog.py: {error}", file=sys.stderr)
        sys.exit(2)
