"""Works out, from the record and the settings alone, what each chunk should be and whether it is."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import date, timedelta
from itertools import pairwise

from assets.project import Project
from dbt_like_sql.contracts import Contract, load_contracts
from heer_ops.errors import UserError
from heer_ops.storage.chunks import ARCHIVE, Chunk, start_of
from heer_ops.storage.decisions import Decision
from heer_ops.storage.files import fingerprint
from heer_ops.storage.kg_log import KgLog
from heer_ops.storage.news_log import NewsLog
from heer_ops.storage.warehouse import FORMAT_VERSION

# The last table of a chunk: once it is there, the chunk is built.
LAST_TABLE = "kg_updates"
_SETTINGS_BY_STAGE = {
    "kg": ["linking", "user_names"],
    "tags": ["ner"],
    "graph": ["graph"],
    "learning": ["embedding", "detection", "extraction", "completion", "schema", "seed"],
}
_FREE_OF_KG = ("news", "tags")


class Planner:
    """Reads the record's logs and `HEAD` once; make a new one after they change."""

    def __init__(self, project: Project, hidden_iris: Sequence[str] = ()) -> None:
        """With `hidden_iris` it plans a trial: the same tables on a KG without those, kept in the cache."""
        self.project = project
        self.hidden_iris = hidden_iris
        self._trial = fingerprint(sorted(hidden_iris)) if hidden_iris else None
        self.first_day = project.settings.first_day
        self.news = NewsLog.load(project.news_folder)
        self.kg = KgLog.load(project.kg_folder)
        self.head = project.warehouse.head()
        self.user_names = project.user_names()
        # In a trial, an accepted pair would give a hidden edge away.
        self.decisions: dict[str, list[Decision]] = defaultdict(list)
        for decision in [] if hidden_iris else project.decisions():
            self.decisions[self.chunk_of(start_of(decision.chunk))].append(decision)
        # Files that the settings name count by what they hold.
        own_schema = project.schema() if project.settings.detection.relations else None
        self._digests = {"user_names": fingerprint(self.user_names), "schema": fingerprint(own_schema)}

    def chunk_names(self, through: date | None = None) -> list[str]:
        """By default, up to the last day that has news or is published."""
        if through is None:
            published = [start_of(chunk.name) for chunk in self.head.chunks]
            through = max([self.news.last_day(self.project.today()) or date.min, *published])
        n_days = (through - self.first_day).days + 1
        return [ARCHIVE, *(str(self.first_day + timedelta(days)) for days in range(n_days))]

    def chunk_of(self, day: date | None) -> str:
        return str(day) if day and day >= self.first_day else ARCHIVE

    def chunk(self, name: str, predecessor: Chunk | None = None) -> Chunk:
        """Only the `learning` stage depends on the predecessor."""
        settings = self.project.settings.model_dump(mode="json") | self._digests
        used = {stage: [settings[key] for key in keys] for stage, keys in _SETTINGS_BY_STAGE.items()}
        kg_version = self.kg.version_for(name, self.first_day).id if self.kg.versions else ""
        previous = predecessor.fingerprint if predecessor else None
        decisions = [
            [each.decision, each.head_id, each.tail_id, each.type] for each in self.decisions.get(name, ())
        ]
        decided = fingerprint(decisions) if decisions else None

        stages = {"kg": fingerprint(FORMAT_VERSION, kg_version, used["kg"], *filter(None, [self._trial]))}
        stages["news"] = fingerprint(FORMAT_VERSION, name, self.news.digest(name, self.first_day))
        stages["tags"] = fingerprint(stages["news"], used["tags"])
        stages["graph"] = fingerprint(stages["tags"], stages["kg"], used["graph"])
        stages["learning"] = fingerprint(
            stages["graph"], previous, used["learning"], *filter(None, [decided])
        )
        return Chunk(
            name=name,
            kg_version=kg_version,
            fingerprints=stages,
            predecessor=previous,
            decisions=decided,
            settings={key: settings[key] for keys in _SETTINGS_BY_STAGE.values() for key in keys},
            tables={
                table: self._folder(contract, name, stages) for table, contract in load_contracts().items()
            },
        )

    def _folder(self, contract: Contract, chunk_name: str, stages: dict[str, str]) -> str:
        root = (
            f"cache/trials/{self._trial}" if self._trial and contract.stage not in _FREE_OF_KG else "tables"
        )
        scope = "kg" if contract.stage == "kg" else chunk_name
        return f"{root}/{contract.name}/{scope}-{stages[contract.stage]}"

    def expected(self, through: date | None = None) -> Iterator[Chunk]:
        """Every chunk as a rebuild from the record would make it."""
        chunk = None
        for name in self.chunk_names(through):
            chunk = self.chunk(name, chunk)
            yield chunk

    def chunks_with_a_new_kg(self) -> list[str]:
        """One chunk for each KG version that is in effect somewhere."""
        starts = {start_of(version.first_chunk) for version in self.kg.versions}
        return [ARCHIVE, *(str(day) for day in sorted(starts) if day >= self.first_day)]

    def is_published(self, chunk: Chunk) -> bool:
        return self.head.first_day == self.first_day and any(
            chunk.fingerprint == published.fingerprint for published in self.head.chunks
        )

    def published(self) -> list[Chunk]:
        """Chunks cut at another `first_day` cover other news, so nothing can be built on them."""
        return self.head.chunks if self.head.first_day == self.first_day else []

    def chunks_before(self, name: str) -> list[Chunk]:
        """The built chunks that a day learns from: up-to-date ones where they exist, else published ones."""
        if name == ARCHIVE:
            return []
        chunks: list[Chunk] = []
        published = self.published()
        for place, earlier in enumerate(self.chunk_names(start_of(name))[:-1]):
            current = self.chunk(earlier, chunks[-1] if chunks else None)
            if self.project.warehouse.has(current, LAST_TABLE):
                chunks.append(current)
            elif place < len(published):
                if published[place].settings != current.settings:
                    raise UserError(
                        f"The settings changed after {earlier} was built; use `heer run` to rebuild."
                    )
                chunks = published[: place + 1]
            else:
                missing = "the archive" if earlier == ARCHIVE else earlier
                raise UserError(
                    f"Day {name} needs {missing}, which is not built; `heer run` builds both in order."
                )
        return chunks

    def first_day_due(self, through: date) -> date:
        """Where a run of days must start so that none up to `through` is left missing or stale."""
        published = self.published()
        for previous, chunk in pairwise(published):
            if self.chunk(chunk.name, previous).fingerprint != chunk.fingerprint:
                return min(start_of(chunk.name), through)
        return min(self.first_day + timedelta(max(len(published) - 1, 0)), through)
