import { stringify } from 'csv-stringify/sync';
import fc from 'fast-check';
import { expectRefusal, read, refusal } from '../testing/read';

describe('reading CSV', () => {
  it.each([
    ['commas', 'id,q\n007,"1,5"\n8,x', [2, 3], undefined],
    ['semicolons', 'id;q\n007;1,5\n8;x\n', [2, 3], /semicolons/],
    ['tabs', 'id\tq\n007\t1,5\n8\tx\n', [2, 3], /tabs/],
    ['quotes everywhere', '"id";"q"\n"007";"1,5"\n"8";"x"\n', [2, 3], /semicolons/],
    ['a sep= line', 'sep=;\nid;q\n007;1,5\n8;x\n', [3, 4], /sep=/],
    ['blank rows', '\n;\nid;q\n007;1,5\n;;;\n \n8;x\n\n', [4, 7], /3 blank rows/],
    ['a title', 'Test set\nid,q\n007,"1,5"\n8,x', [3, 4], /Line 1: Skipped a title/],
    ['a padded title', 'Test set;\n;\nid;q\n007;1,5\n8;x', [4, 5], /title/],
    ['a title with a comma', 'Test set, March\nid;q\n007;1,5\n8;x', [3, 4], /title/],
    ['a title in brackets', '[Draft] cases\nid;q\n007;1,5\n8;x', [3, 4], /title/],
    ['empty columns', 'id;q;;\n007;1,5;;\n8;x;;', [2, 3], /empty columns/],
    ['a delimiter after each row', 'id;q\n007;1,5;\n8;x;', [2, 3], /empty columns/],
    ['a space after each delimiter', 'id, q\n007, "1,5"\n8, x', [2, 3], /space after/],
    ['spaces only before plain cells', 'id, q\n007,"1,5"\n8, x', [2, 3], /space after/],
    ['comments', '# Exported: March 3\n# By: us; them\nid;q;\n007;1,5;\n8;x;', [4, 5], /title/],
    ['the index of pandas', ',id,q\n0,007,"1,5"\n1,8,x', [2, 3], /numbers the rows/],
    ['spaces around names', 'id ; q\n007;1,5\n8;x', [2, 3], /spaces around/],
  ])('reads a file with %s like a clean one', async (_, file, lines, note) => {
    const found = await read(file);

    expect(found).toMatchObject({ json: ['{"id":"007","q":"1,5"}', '{"id":"8","q":"x"}'], lines });
    expect(found.notes.join('\n')).toMatch(note ?? /^$/);
  });

  it('keeps cells as typed and columns in their order', async () => {
    const { json } = await read('b,2,1,c\n a ,TRUE,,"say ""hi"""');

    expect(json).toEqual(['{"b":" a ","2":"TRUE","1":"","c":"say \\"hi\\""}']);
  });

  it('counts the lines inside quotes', async () => {
    expect(await read('a,b\r\n"x\r\n\r\ny",1\r\nz,2')).toMatchObject({
      json: ['{"a":"x\\n\\ny","b":"1"}', '{"a":"z","b":"2"}'],
      lines: [2, 5],
    });
  });

  it('does not split a single column at a stray semicolon', async () => {
    expect((await read('q\nfirst\na; b\nlast')).json).toEqual([
      '{"q":"first"}',
      '{"q":"a; b"}',
      '{"q":"last"}',
    ]);
  });

  it('reads a quote inside an unquoted cell as text', async () => {
    const { cases } = await read('id,expected\n1,{"month":"May"}\n2,5" nails');

    expect(cases.map(({ value }) => value.expected)).toEqual(['{"month":"May"}', '5" nails']);
  });

  it.each([0, 9000])(
    'reads quotes as text in a TSV file that has none of its own, after %i rows',
    async (rows) => {
      const sentences = ['"It began well', 'Then it rained', 'and so it ended."', '"Fine" she said'];
      const lines = [...Array(rows).fill('plain'), ...sentences].map((text, id) => `${id}\t${text}\tpos\n`);

      const { cases, notes } = await read(`id\tsentence\tlabel\n${lines.join('')}`);

      expect(cases.slice(rows).map(({ value }) => value.sentence)).toEqual(sentences);
      expect(cases.at(-1).line).toBe(rows + 5);
      expect(notes.join()).toMatch(/quotes as text/);
    },
  );

  it.each([
    ['units', 'id,n,ms\n,-,(ms)\na,1,10.5\nb,2,20', /Line 2: Skipped a row of units/],
    ['totals', 'id,n,ms\na,1,10.5\nb,2,20\nTotal,3,30.5', /Line 4: Skipped a row of totals/],
    ['totals and means', 'id,n,ms\na,1,10.5\nb,2,20\n\nSum,3,\nAverage,1.5,15.3', /2 rows of totals/],
    ['subtotals', 'id,n,ms\na,1,10.5\nSubtotal,1,\nb,2,20\nSubtotal,2,\nGrand total,3,', /3 rows of totals/],
    ['groups of columns', 'Case,Results,\nid,n,ms\na,1,10.5\nb,2,20', /Line 1: Skipped a title/],
  ])('names a row of %s, and makes no case of it', async (_, file, note) => {
    const { json, notes } = await read(file);

    expect(json).toEqual(['{"id":"a","n":"1","ms":"10.5"}', '{"id":"b","n":"2","ms":"20"}']);
    expect(notes.join('\n')).toMatch(note);
  });

  it.each([
    ['word,n\napple,5\npear,4\ntotal,5', [2, 3, 4]],
    ['word,meaning\napple,fruit\ntotal,whole', [2, 3]],
    ['op,n\nsum,1\nmax,2\nsum,3', [2, 3, 4]],
  ])('keeps a last row that only sounds like a total, and says so: %j', async (file, expected) => {
    const { lines, notes } = await read(file);

    expect(lines).toEqual(expected);
    expect(notes).toEqual([expect.stringMatching(/sums up/)]);
  });

  describe('with no header', () => {
    const quiz =
      'Which gas do plants take in?,oxygen,carbon dioxide,B\nWhich animal lays eggs?,a hen,a cat,A\n';
    const columns = ['question', 'A', 'B', 'answer'];

    it.each([
      quiz,
      'Glucose is a,input,output,A\nWhich one is a metal?,tin,wood,A\nThe sum of two and two is,4,5,B',
      'Find the order of the group.,None,None,D\nFind the degree of the field.,0,4,B\nFind the index.,8,2,C',
      'A modem is,an input,an output,B\nWhich one is a metal?,tin,wood,A\nWhich one is a gas?,tin,air,C',
      'The prompt,an input,a text,3\nWhich one is a metal?,tin,wood,0\nWhich one is a gas?,tin,air,1',
      'The kidney,filters,stores,pumps,B\nWhat is two plus two?,1,2,4,C\nWhat is one plus one?,2,3,4,A',
      'How are sagas best described?,Sacred texts,Legal texts,tales\nWhich one is a metal?,tin,wood,tin',
      'law,A tenant stays on after the lease has ended and goes on paying the rent.,owner name\nart,Who painted it?,nobody',
      'great film,pos\nawful,neg\nloved it,pos\ndull,neg\nfine,pos',
      'q1\tsecret\t0.5\nq2\tother\t0.7',
      'What is the secret?\nWho are you?\nWhere is it?',
      '植物吸收哪种气体？,氧气\n哪种动物下蛋？,母鸡',
    ])('refuses %j', (file) => expectRefusal(file, 1, /no header row.*--columns/));

    it.each([
      'question,A,B,answer\nWhich letter comes first?,A,B,A\nWhich is a metal?,A,B,A',
      'question,answer,A,B\nWhich letter comes first?,first,A,B\nWhich letter comes last?,first,Z,Y',
      'question,label,1,2\nHow was it?,good,5,4\nHow is it?,bad,1,2',
      'Timestamp,What would you change about the way in which we answer your questions?\n2024-01-02,Be quick.\n2024-01-03,Be kind.',
      'Country,2023,2024\nPeru,1,2\nChad,3,4',
      'Timestamp,How was your day?\n2024-01-02,It was fine.\n2024-01-03,It was long.',
      'sentence1,sentence2,gold\nA man is here.,He left us.,no\nIt rains now.,It is wet.,yes',
      'Frage,Antwort\nWie geht es?,gut\nWo ist es?,hier',
    ])('does not take %j for such a file', async (file) => {
      expect((await read(file)).lines).toEqual([2, 3]);
    });

    it('notices in every quiz, whatever its first question and choices', async () => {
      const questions = [
        'Which one is it?',
        'Glucose is',
        'The input',
        'Statement 1 | It is. Statement 2 | It is not.',
        '2 + 2 =',
        'Read this.\nWho, then?',
      ];
      const choices = [
        '',
        'None',
        '4',
        '1,5',
        'True, False',
        'blood type',
        'A',
        'It is not so.',
        '1999',
        'label',
      ];
      const choice = fc.constantFrom(...choices);
      const row = fc.tuple(
        fc.constantFrom(...questions),
        choice,
        choice,
        choice,
        choice,
        fc.constantFrom(...'ABCD'),
      );
      const names = ['question', 'A', 'B', 'C', 'D', 'answer'];

      await fc.assert(
        fc.asyncProperty(fc.array(row, { minLength: 5, maxLength: 30 }), async (rows) => {
          const file = stringify(rows);

          expect((await refusal(file)).message).toMatch(/no header row/);
          expect(
            (await read(file, { columns: names })).cases.map(({ value }) => Object.values(value)),
          ).toEqual(rows);
        }),
        { seed: 1, numRuns: 300 },
      );
    });

    it('loses no case once the columns are named', async () => {
      const { cases, lines } = await read(quiz, { columns });

      expect(lines).toEqual([1, 2]);
      expect(cases[0].value).toEqual({
        question: 'Which gas do plants take in?',
        A: 'oxygen',
        B: 'carbon dioxide',
        answer: 'B',
      });
    });

    it('makes no case of a header that is there after all', async () => {
      const { json } = await read(quiz, { columns });

      expect((await read(`${columns.join()}\n${quiz}`, { columns })).json).toEqual(json);
      expect((await read(`q,x,y,z\n${quiz}`, { columns, header: true })).json).toEqual(json);
    });

    it('takes the word of its owner that the first row is a header', async () => {
      expect((await read('Who is it?\nIt is me.', { header: true })).json).toEqual([
        '{"Who is it?":"It is me."}',
      ]);
    });

    it('refuses too few names, or too many', async () => {
      expect((await refusal(quiz, { columns: ['a', 'b'] })).message).toMatch(/list of columns has 2/);
      expect((await refusal(quiz, { columns: [...columns, 'x'] })).message).toMatch(/list of columns has 5/);
    });
  });

  it.each([
    ['a,b\n1,2\nsecret\n3,4', 3, /1 cell, but the header on line 1 has 2/],
    ['a,b\nsecret\nx,y\nz,w', 2, /1 cell/],
    ['a,b\nsecret,x,y\nz,w,v', 2, /3 cells/],
    ['a,b\n1,2\nsecret,x,', 3, /line 2 has 2/],
    ['id;q\nx;a,b\ny;c,d;secret', 3, /3 cells/],
    ['q\nsecret, b\nc, d', 2, /2 cells/],
    ['a,b\n1,2\n3,"secret\n4,5\n', 3, /never closed/],
    ['a,b\n1,"secret\n2,"x"\n', 2, /unclosed or out of place/],
    ['a,b\n1,"secret"x\n', 2, /out of place/],
    ['secret,secret\n1,2', 1, /Columns 1 and 2 have the same name/],
    ['a,,c\n1,secret,3', 2, /Column 2 holds data but has no name/],
    ['id,\nsecret,x\ny,z', 2, /no name/],
    [',q\nsecret,x\ny,z', 2, /no name/],
    ['a,__proto__\n1,2', 1, /__proto__/],
    ['1,secret\n2,x', 1, /header row/],
    ['a,b\n1,2\na,b\n3,4', 3, /repeats the header/],
    ['a,b;c\n1,2;3', 1, /more than one delimiter/],
    ['Test set\n\nq\nsecret\n', 1, /may be a title/],
    ['Test set\nid; q\n1; secret', 1, /may be a title/],
    ['```csv\na,b\n1,2\n```', undefined, /code fence/],
    ['a,b\n', undefined, /no cases/],
  ])('refuses %j', (file, line, cause) => expectRefusal(file, line, cause));
});
