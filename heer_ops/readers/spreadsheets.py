"""Excel and OpenDocument workbooks. A row's line is its number in its sheet."""

import io
import itertools
import zipfile
from collections.abc import Iterator

import pyarrow as pa
from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

from heer_ops.errors import UserError
from heer_ops.readers import limits
from heer_ops.readers.batch import LINE, Batch
from heer_ops.readers.layout import SAMPLE_ROWS, FindLayout, cell_text
from heer_ops.readers.sources import Source

Sheet = list[list[str]]


def load_sheets(source: Source) -> list[Sheet]:
    """The visible sheets that hold anything."""
    file = io.BytesIO(source.whole_bytes())
    try:
        if zipfile.is_zipfile(file):
            n_bytes = sum(member.file_size for member in zipfile.ZipFile(file).infolist())
            limits.check_unpacked_size(source.name, n_bytes, source.n_packed_bytes)
        file.seek(0)
        workbook = CalamineWorkbook.from_filelike(file)
        sheets = [
            workbook.get_sheet_by_name(sheet.name, load_merged_cells=False).to_python(skip_empty_area=False)
            for sheet in workbook.sheets_metadata
            if sheet.visible == SheetVisibleEnum.Visible
        ]
    except (CalamineError, zipfile.BadZipFile) as error:
        raise UserError(
            f"{source.name}: not a readable workbook ({error}); save it again as .xlsx."
        ) from None
    return [[list(map(_shown_text, row)) for row in sheet] for sheet in sheets if sheet]


def read_sheets(sheets: list[Sheet], find_layout: FindLayout) -> Iterator[Batch]:
    """One batch for each sheet that holds the kind of table sought. Others are notes and summaries."""
    for sheet in sheets:
        if layout := find_layout(sheet[:SAMPLE_ROWS]):
            numbered = itertools.islice(enumerate(sheet, start=1), layout.n_rows_above, None)
            rows = {number: row for number, row in numbered if "".join(row).strip()}
            columns = [
                pa.array([row[i] for row in rows.values()], pa.string()) for i in range(len(layout.names))
            ]
            yield Batch(pa.table([*columns, pa.array(list(rows), pa.int64())], [*layout.names, LINE]))


def _shown_text(cell: object) -> str:
    return str(cell).upper() if isinstance(cell, bool) else cell_text(cell)
