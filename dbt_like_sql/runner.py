"""Runs a SQL model on Spark."""

from collections.abc import Mapping

from pyspark.sql import DataFrame, SparkSession
from pyspark.sql.pandas.types import from_arrow_schema
from pyspark.sql.types import StructType

from dbt_like_sql.contracts import Contract
from dbt_like_sql.templates import render


def spark_schema(contract: Contract) -> StructType:
    return from_arrow_schema(contract.arrow_schema)


def run_model(
    spark: SparkSession, model: Contract, inputs: Mapping[str, DataFrame], variables: Mapping[str, object]
) -> DataFrame:
    """The model's rows, with the columns and types of its contract."""
    assert model.sql is not None, f"{model.name} is not a SQL model"
    for name in model.inputs:
        inputs[name].createOrReplaceTempView(name)
    return spark.sql(render(model.sql), args=dict(variables)).to(spark_schema(model))
