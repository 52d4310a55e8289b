"""Invents a small KG and its news. Some relations are planted in the news; others are chance meetings."""

import random
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import product

from pipeline.demo import wording

Triple = tuple[str, str, str]


@dataclass
class Sample:
    triples: list[Triple] = field(default_factory=list)
    archive: list[str] = field(default_factory=list)
    days: list[list[str]] = field(default_factory=list)
    # Relations that the news states and the KG lacks, each with a new entity.
    planted: list[Triple] = field(default_factory=list)


def invent_sample(n_days: int, companies_per_industry: int = 9, seed: int = 0) -> Sample:
    writer = _Writer(random.Random(seed))
    sample = Sample()
    for industry in wording.INDUSTRIES:
        sample.triples += writer.industry_facts(industry, companies_per_industry)
    sample.archive = [line for fact in sample.triples for line in writer.state(fact, 3)]
    sample.archive += writer.chance_meetings(len(sample.triples))
    for chunk in range(n_days + 1):
        if chunk:
            recalled = writer.random.sample(sample.triples, len(sample.triples) // 5)
            sample.days.append([line for fact in recalled for line in writer.state(fact, 1)])
            sample.days[-1] += writer.chance_meetings(len(recalled))
        planted = [writer.new_fact(industry) for industry in wording.INDUSTRIES]
        sample.planted += planted
        (sample.days[-1] if chunk else sample.archive).extend(
            line for fact in planted for line in writer.state(fact, 4)
        )
    return sample


class _Writer:
    def __init__(self, source: random.Random) -> None:
        self.random = source
        self._brands = self._names(wording.COMPANY_STARTS, wording.COMPANY_ENDS)
        self._surnames = self._names(wording.SURNAME_STARTS, wording.SURNAME_ENDS)
        self._unused_towns = self._names(wording.TOWN_STARTS, wording.TOWN_ENDS)
        self._companies: dict[str, list[str]] = {}
        self._towns: list[str] = []
        self._passers_by = [self._person() for _ in range(30)]

    def industry_facts(self, industry: str, n_companies: int) -> Iterator[Triple]:
        companies = self._companies[industry] = [self._company(industry) for _ in range(n_companies)]
        towns = [next(self._unused_towns) for _ in range(3)]
        self._towns += towns
        for place, company in enumerate(companies):
            yield self._person(), "leads", company
            yield company, "based_in", self.random.choice(towns)
            yield company, "acquired", self._company(industry)
            if place:
                yield self.random.choice(companies[:place]), "acquired", company

    def new_fact(self, industry: str) -> Triple:
        known = self.random.choice(self._companies[industry])
        if self.random.random() < 0.5:
            return self._person(), "leads", known
        return known, "acquired", self._company(industry)

    def state(self, fact: Triple, n_headlines: int) -> list[str]:
        head, relation, tail = fact
        products = wording.INDUSTRIES[(tail if relation == "leads" else head).split()[-1]]
        return [
            template.format(head=head, tail=tail, product=self.random.choice(products))
            for template in self.random.sample(wording.STATEMENTS[relation], n_headlines)
        ]

    def chance_meetings(self, n_headlines: int) -> Iterator[str]:
        for _ in range(n_headlines):
            company, other = (
                self.random.choice(group) for group in self.random.sample([*self._companies.values()], 2)
            )
            yield self.random.choice(wording.PASSING_PEOPLE + wording.PASSING_COMPANIES).format(
                person=self.random.choice(self._passers_by),
                town=self.random.choice(self._towns),
                company=company,
                other=other,
            )

    def _names(self, starts: list[str], ends: list[str]) -> Iterator[str]:
        names = [start + end for start, end in product(starts, ends)]
        return iter(self.random.sample(names, len(names)))

    def _person(self) -> str:
        return f"{self.random.choice(wording.FIRST_NAMES)} {next(self._surnames)}"

    def _company(self, industry: str) -> str:
        return f"{next(self._brands)} {industry}"
