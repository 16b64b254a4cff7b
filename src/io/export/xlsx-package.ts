const DECLARATION = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n';
const SCHEMAS = 'http://schemas.openxmlformats.org';
const MAIN = `xmlns="${SCHEMAS}/spreadsheetml/2006/main"`;
const LINK_TYPES = `${SCHEMAS}/officeDocument/2006/relationships`;

/** Places in the list of styles. Both have the format "Text", so that 00731 also stays as it is when it is edited. */
export const TEXT_STYLE = 1;
export const HEADER_STYLE = 2;
const STYLES = `<styleSheet ${MAIN}>
<fonts count="2"><font><sz val="11"/><name val="Calibri"/></font><font><b/><sz val="11"/><name val="Calibri"/></font></fonts>
<fills count="2"><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill></fills>
<borders count="1"><border><left/><right/><top/><bottom/><diagonal/></border></borders>
<cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>
<cellXfs count="3">
<xf numFmtId="0" fontId="0" fillId="0" borderId="0" xfId="0"/>
<xf numFmtId="49" fontId="0" fillId="0" borderId="0" xfId="0" applyNumberFormat="1"/>
<xf numFmtId="49" fontId="1" fillId="0" borderId="0" xfId="0" applyNumberFormat="1" applyFont="1"/>
</cellXfs>
<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles>
</styleSheet>`;

export const sheetPath = (sheet: number) => `xl/worksheets/sheet${sheet}.xml`;

/** The header stays in view, and each column is as wide as `lengths` says, within reason. */
export function sheetStart(lengths: number[]): string {
  const columns = lengths.map(
    (length, at) =>
      `<col min="${at + 1}" max="${at + 1}" width="${Math.min(60, Math.max(8, length) + 3)}" customWidth="1"/>`,
  );
  const frozen = '<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/>';
  return `${DECLARATION}<worksheet ${MAIN}><sheetViews><sheetView workbookViewId="0">${frozen}</sheetView></sheetViews><cols>${columns.join('')}</cols><sheetData>`;
}

/** Excel would otherwise offer to turn each id into a number. */
export const sheetEnd =
  '</sheetData><ignoredErrors><ignoredError sqref="A1:XFD1048576" numberStoredAsText="1"/></ignoredErrors></worksheet>';

function links(targets: [type: string, path: string][]): string {
  const listed = targets.map(
    ([type, path], at) => `<Relationship Id="rId${at + 1}" Type="${LINK_TYPES}/${type}" Target="${path}"/>`,
  );
  return `<Relationships xmlns="${SCHEMAS}/package/2006/relationships">${listed.join('')}</Relationships>`;
}

/** Every file of a workbook but its sheets, by path. The sheets' names tell the reader that there are several. */
export function packageFiles(count: number): Record<string, string> {
  const sheets = Array.from({ length: count }, (_, at) => at + 1);
  const typed = (path: string, type: string) =>
    `<Override PartName="/${path}" ContentType="application/vnd.openxmlformats-officedocument.spreadsheetml.${type}+xml"/>`;
  const tabs = sheets.map(
    (sheet) =>
      `<sheet name="${count > 1 ? `Part ${sheet} of ${count}` : 'Table'}" sheetId="${sheet}" r:id="rId${sheet}"/>`,
  );
  const files = {
    '[Content_Types].xml': [
      `<Types xmlns="${SCHEMAS}/package/2006/content-types">`,
      '<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>',
      '<Default Extension="xml" ContentType="application/xml"/>',
      typed('xl/workbook.xml', 'sheet.main'),
      typed('xl/styles.xml', 'styles'),
      ...sheets.map((sheet) => typed(sheetPath(sheet), 'worksheet')),
      '</Types>',
    ].join(''),
    '_rels/.rels': links([['officeDocument', 'xl/workbook.xml']]),
    'xl/workbook.xml': `<workbook ${MAIN} xmlns:r="${LINK_TYPES}"><bookViews><workbookView/></bookViews><sheets>${tabs.join('')}</sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': links([
      ...sheets.map((sheet): [string, string] => ['worksheet', sheetPath(sheet).slice('xl/'.length)]),
      ['styles', 'styles.xml'],
    ]),
    'xl/styles.xml': STYLES,
  };
  return Object.fromEntries(Object.entries(files).map(([path, xml]) => [path, DECLARATION + xml]));
}
