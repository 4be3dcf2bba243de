/** One made-up account in the layouts of many brokers: short 3 SPX 4500 puts and long 2 5250 calls, of 1 August 2025. */
const PUT = 'SPXW250801P04500000';
const CALL = 'SPXW250801C05250000';

export const MARKET = {
  underlying: 'SPX',
  quoteTime: '2025-05-05T16:00-04:00',
  spot: 5000,
  slices: [{ T: 0.241, forward: 5040, expiry: '2025-08-01T16:00-04:00', strikes: Float64Array.of(4500, 5250) }],
};

export const STATEMENTS = {
  'a side under a short heading': `Symbol,B/S,Quantity\n${PUT},S,3\n${CALL},B,2`,
  'a side under a heading that is not known': `Symbol,Qty,Wy\n${PUT},3,S\n${CALL},2,L`,
  'a side under Position': `Contract,Position,Contracts\n${PUT},Short,3\n${CALL},Long,2`,
  'a side under Trade Type': `Symbol,Trade Type,Qty\n${PUT},Sell to Open,3\n${CALL},BUY_TO_OPEN,2`,
  'a side as a sign': `symbol,dir,qty\n${PUT},-1,3\n${CALL},1,2`,
  'a side as a flag': `symbol,isShort,qty\n${PUT},true,3\n${CALL},false,2`,
  'a side in the quantity': `symbol,qty\n${PUT},3 Short\n${CALL},2L`,
  'a side with the type':
    'Underlying,Leg,Strike,Expiry,Lots\nSPX,Short Put,4500,2025-08-01,3\nSPX,Long Call,5250,2025-08-01,2',
  'a side in a title': `Short positions\nsymbol,qty\n${PUT},3\n\nLong positions\nsymbol,qty\n${CALL},2`,
  'longs and shorts in two columns': `Symbol,Long,Short\n${PUT},0,3\n${CALL},2,`,
  'a size beside a signed position': `Symbol,Qty,Position\n${PUT},3,-3\n${CALL},2,2`,
  'a holding period that is no side': `Symbol,Qty,Holding Period,Term\n${PUT},-3,Long,Long\n${CALL},2,Short,Short`,
  'a side among other words': `Symbol,Quantity,Account Type\n${PUT},3,Short\n${CALL},2,Margin`,
  'a side as a lone sign': `Symbol,Quantity,x\n${PUT},3,-\n${CALL},2,+`,
  'a type in the strike’s heading':
    'Underlying,Expiration,Call Strike,Put Strike,Qty\nSPX,2025-08-01,,4500,-3\nSPX,2025-08-01,5250,,2',
  'underlyings under a strange heading':
    'Market,Expiry,Strike,Qty\nSPX,2025-08-01,4500P,-3\nSX5E,2025-08-01,4500P,-3\nSPX,2025-08-01,5250 C,2',
  'underlyings in titles':
    'Symbol,Qty\nSPX (2 positions),\n1 AUG 25 4500 PUT,-3\n1 AUG 25 5250 CALL,2\nSX5E - Euro Stoxx,\n1 AUG 25 4800 CALL,2',
  'the positions of several days': `As of,Symbol,Qty\n2025-05-02,${PUT},-1\n2025-05-05,${PUT},-3\n2025-05-05,${CALL},2`,
  'trade dates that could be either way round': `symbol,quantity,trade date\n${PUT},-3,05/02/2025\n${CALL},2,04/03/2025`,
  'a notional': `symbol,quantity,notional\n${PUT},-3,1350000\n${CALL},2,1050000`,
  'contracts by columns': 'Symbol,Exp,Strike,Type,Qty\nSPX,1 AUG 25,4500,PUT,-3\nSPX,1 AUG 25,5250,CALL,+2',
  'contracts that name no underlying':
    'P/C,Strike,Expiry,Qty,Style\nP,4500,20250801,(3),European\nC,5250,20250801,2,European',
  'merged cells':
    'Ticker,Expiry,C/P,Strike,Qty\nSPY,2025-08-01,P,450,1\n,2025-08-01,P,460,1\nSPX,2025-08-01,P,4500,-3\n,2025-08-01,C,5250,2',
  'a second header in another order':
    'type,strike,expiry,quantity\nput,4500,2025-08-01,-3\n\ntype,quantity,expiry,strike\ncall,2,2025-08-01,5250',
  'a German sheet':
    'Basiswert;Typ;Basispreis;Verfall;Kauf/Verkauf;Stück\nSPX;Put;4.500;01.08.2025;Verkauf;3\nSPX;Call;5.250;01.08.2025;Kauf;2',
  'a total with no label': `symbol,qty\n${PUT},-3\n${CALL},2\n,-1`,
  'lots that are not marked': `Symbol,Acquired,Quantity\n${PUT},,-3\n${PUT},04/14/2025,-1\n${PUT},04/15/2025,-2\n${CALL},Various,2`,
  'cancelled trades': `Symbol,Qty,Status\n${PUT},-3,Open\n${PUT},-5,Cancelled\n${CALL},2,Filled`,
  'no headings': `ABC-1,${PUT},Sell,3,margin\nABC-1,${CALL},Buy,2,margin`,
  'typed lines': `sell 3 SPX 1 Aug 25 4500 put @ 38.5\nSPXW 2025-08-01 5250C x 2`,
  'typed symbols': `${PUT} −3\n+2 .SPXW250801C5250`,
  'the quantity first, with tabs': `-3\t${PUT}\n\n+2\t${CALL}\n`,
  'rules and subtotals': `Symbol,Qty,Value\n-,-,-\n${PUT},-3,5\nSubtotal,-3,5\n${CALL},2,7\nTotal,-1,12\n`,
  'a code fence and a note like a total':
    '```\nnote,type,strike,expiry,quantity\nTotal hedge,put,4500,2025-08-01,-3\n,call,5250,2025-08-01,2\n```\n',
  'a Markdown table': `| Symbol | Qty |\n|---|--:|\n| ${PUT} | -3 |\n| ${CALL} | 2 |`,
  'Interactive Brokers’ statement': `Statement,Header,Field Name,Field Value
Statement,Data,Period,"May 5, 2025"
Mark-to-Market Performance Summary,Header,Asset Category,Symbol,Prior Quantity,Current Quantity
Mark-to-Market Performance Summary,Data,Equity and Index Options,SPXW 01AUG25 4500 P,-1,-3
Open Positions,Header,DataDiscriminator,Asset Category,Currency,Symbol,Open,Quantity,Mult,Cost Price,Value,Code
Open Positions,Data,Summary,Stocks,EUR,SAP,-,10,1,200,"2,500",
Open Positions,Total,,Stocks,EUR,,,,,,"2,500",
Open Positions,Header,DataDiscriminator,Asset Category,Currency,Symbol,Open,Quantity,Mult,Cost Price,Value,Code
Open Positions,Data,Summary,Equity and Index Options,USD,SPXW 01AUG25 4500 P,-,-3,100,39.1,"-11,400",
Open Positions,Data,Lot,Equity and Index Options,USD,SPXW 01AUG25 4500 P,"2025-04-14, 10:00:00",-3,,39.1,"-11,400",ST
Open Positions,Data,Summary,Equity and Index Options,USD,SPXW 01AUG25 5250 C,-,2,100,61,"12,000",
Open Positions,Total,,Equity and Index Options,USD,,,,,,600,
Trades,Header,DataDiscriminator,Asset Category,Currency,Symbol,Date/Time,Quantity,T. Price,Proceeds
Trades,Data,Order,Equity and Index Options,USD,SPXW 01AUG25 4500 P,"2025-05-05, 10:00:00",-2,39,7800
Financial Instrument Information,Header,Asset Category,Symbol,Multiplier,Expiry,Type,Strike
Financial Instrument Information,Data,Equity and Index Options,SPXW  250801P04500000,100,2025-08-01,P,4500`,
  'Interactive Brokers’ query': `"ClientAccountID","CurrencyPrimary","FXRateToBase","AssetClass","Symbol","Description","UnderlyingSymbol","Multiplier","Strike","Expiry","Put/Call","ReportDate","Quantity","CostBasisPrice","Side","LevelOfDetail"
"U1","USD","1","STK","MSFT","MICROSOFT CORP","MSFT","1","","","","20250505","5","400","Long","SUMMARY"
"U1","USD","1","OPT","SPXW  250801P04500000","SPX 01AUG25 4500 P","SPX","100","4500","20250801","P","20250505","-3","39","Short","SUMMARY"
"U1","USD","1","OPT","SPXW  250801C05250000","SPX 01AUG25 5250 C","SPX","100","5250","20250801","C","20250505","2","61","Long","SUMMARY"
"U1","USD","1","OPT","SPXW  250801C05250000","SPX 01AUG25 5250 C","SPX","100","5250","20250801","C","20250505","2","61","Long","LOT"`,
  'Interactive Brokers’ workstation': `Financial Instrument,Position,Last,Avg Price,Delta\nSPX (SPXW) Aug01'25 4500 PUT @CBOE,-3,C38.2,39.1,-0.12\nSPX (SPXW) Aug01'25 5250 CALL @CBOE,2,60,61,0.3`,
  'thinkorswim’s positions': `Position Statement for D-1 (margin) on 5/5/25 16:01:00

Equities and Equity Options
Instrument,Qty,Days,Trade Price,Mark,P/L Open,BP Effect
QQQ,+100,,,,$5.00,$0.00
INVESCO QQQ TRUST,+100,,470.00,480.00,$5.00,
100 1 AUG 25 480 CALL,+10,88,14.00,15.00,$1.00,
SPX,,,,,($6.25),"($1,265.00)"
S&P 500 INDEX,0,,.00,5000.00,$0.00,
100 (Weeklys) 1 AUG 25 4500 PUT,-3,88,39.00,38.00,$3.00,
100 (Weeklys) 1 AUG 25 5250 CALL,+2,88,61.00,60.00,($2.00),
Subtotals:,,,,,$1.00,

Cash & Sweep Vehicle,"$12,000.00"
OVERALL P/L YTD,$100.00`,
  'thinkorswim’s statement': `Account Statement for D-1 since 5/1/25 through 5/5/25

Account Trade History
,Exec Time,Spread,Side,Qty,Pos Effect,Symbol,Exp,Strike,Type,Price
,5/2/25 09:30:00,SINGLE,SELL,-3,TO OPEN,SPX,1 AUG 25,4500,PUT,39.00

Equities
Symbol,Description,Qty,Trade Price,Mark
KO,COCA-COLA CO,+50,60.00,70.00
,OVERALL TOTALS,,,

Options
Symbol,Option Code,Exp,Strike,Type,Qty,Trade Price
SPX,SPXW250801P4500,1 AUG 25,4500,PUT,-3,39.00
SPX,SPXW250801C5250,1 AUG 25,5250,CALL,+2,61.00

Profits and Losses
Symbol,Description,P/L Open,P/L %,P/L Day,P/L YTD,Margin Req
SPX,S & P 500 INDEX,($200.00),-1.00%,$2.00,$2.00,$20.00`,
  Schwab: `"Positions for account Individual ...123 as of 04:05 PM ET, 2025/05/05"

"Symbol","Description","Qty (Quantity)","Price","Mkt Val (Market Value)","Ratings","Reinvest?","P/E Ratio","% of Acct (% of Account)","Security Type",
"SWVXX","SCHWAB VALUE ADVANTAGE","1,000.5","$1.00","$1,000.50","--","Yes","--","2%","Cash and Money Market",
"SPXW 08/01/2025 4500.00 P","PUT S & P 500 INDEX $4500 EXP 08/01/25","-3","$38.00","-$11,400.00","-","N/A","--","1%","Option",
"SPXW 08/01/2025 5250.00 C","CALL S & P 500 INDEX $5250 EXP 08/01/25","2","$60.00","$12,000.00","-","N/A","--","1%","Option",
"Cash & Cash Investments","--","--","--","$250.00","--","--","--","1%","Cash and Money Market",
"Account Total","--","--","--","$1,850.50","--","--","--","--","--",`,
  'Schwab’s JSON': JSON.stringify({
    securitiesAccount: {
      type: 'MARGIN',
      positions: [
        {
          shortQuantity: 3,
          longQuantity: 0,
          instrument: { assetType: 'OPTION', symbol: 'SPXW  250801P04500000', putCall: 'PUT', type: 'VANILLA' },
        },
        {
          shortQuantity: 0,
          longQuantity: 2,
          instrument: { assetType: 'OPTION', symbol: 'SPXW  250801C05250000', putCall: 'CALL' },
          marketValue: 12000,
        },
      ],
      currentBalances: { equity: 5000, cashBalance: 100 },
    },
  }),
  Fidelity: `Account Number,Account Name,Symbol,Description,Quantity,Last Price,Average Cost Basis,Type
X1,Individual,SPAXX**,HELD IN MONEY MARKET,,,,Cash,
X1,Individual,AAPL,APPLE INC,10,$200.00,$150.00,Cash,
X1,Individual, -SPXW250801P4500,"SPXW AUG 01 2025 $4,500 PUT",-3,$38.00,$39.00,Margin,
X1,Individual, -SPXW250801C5250,"SPXW AUG 01 2025 $5,250 CALL",2,$60.00,$61.00,Cash,
X1,Individual,Pending Activity,,,,,

"The data in this spreadsheet is for your own use, and is no advice."`,
  'E*TRADE': `Account Summary
Account,Net Account Value,Total Gain $
Brokerage -1,"12,345.67",1234.5

View Summary - All Positions
Symbol,Last Price $,Quantity,Price Paid $,Value $
SPXW Aug 01 '25 $4500 Put,38.00,-3.0000,39.00,-11400
     04/14/2025,38.00,-1.0000,41.00,-3800
     04/15/2025,38.00,-2.0000,38.00,-7600
SPXW Aug 01 '25 $5250 Call,60.00,2.0000,61.00,12000
CASH,,,,690.22
TOTAL,,,,1290.22
Generated at May 5 2025 04:05 PM ET`,
  tastytrade: `Account,Symbol,Type,Quantity,Exp Date,DTE,Strike Price,Call/Put,Trade Price,IV Rank
5W1,SPXW  250801P04500000,OPTION,-3,"Aug 1, 2025",88d,"4,500",Put,39.00,30.1
5W1,SPXW  250801C05250000,OPTION,2,"Aug 1, 2025",88d,"5,250",Call,-61.00,30.1
5W1,/CLN5,FUTURES,1,"Jun 20, 2025",46d,,,57.00,55`,
  'tastytrade’s JSON': JSON.stringify({
    data: {
      items: [
        {
          symbol: PUT,
          'instrument-type': 'Equity Option',
          quantity: '3',
          'quantity-direction': 'Short',
          'cost-effect': 'Debit',
        },
        {
          symbol: CALL,
          'instrument-type': 'Equity Option',
          quantity: '2',
          'quantity-direction': 'Long',
          'cost-effect': 'Credit',
        },
      ],
    },
  }),
  Robinhood:
    'chain_symbol,expiration_date,strike_price,option_type,type,quantity,average_price\nSPX,2025-08-01,4500.0000,put,short,3.0000,-3900\nSPX,2025-08-01,5250.0000,call,long,2.0000,6100',
  'Robinhood’s descriptions':
    'Instrument,Description,Trans Code,Quantity\nSPXW,"SPXW 8/1/2025 Put $4,500.00",STO,3\nSPXW,"SPXW 8/1/2025 Call $5,250.00",BTO,2',
  Moomoo:
    'Code,Name,Quantity\nUS.SPXW250801P4500000,SPXW 250801 4500.00P,-3\nUS.SPXW250801C5250000,SPXW 250801 5250.00C,2',
  Vanguard:
    'Account Number,Investment Name,Symbol,Shares,Share Price\n1,PUT SPXW 08/01/25 @ $4500,SPXW 250801 P 4500.00,-3,38\n1,CALL SPXW 08/01/25 @ $5250,SPXW 250801 C 5250.00,2,60',
  Saxo: 'Instrument,L/S,Amount,Open price,Asset type\nSPXW 01AUG25 4500 P,Short,-3,39,Stock Index Option\nSPXW 01AUG25 5250 C,Long,2,61,Stock Index Option',
  Bloomberg: 'Security\tPosition\tPx Last\nSPXW US 08/01/25 P4500 Index\t-3\t38\nSPXW US 08/01/25 C5250 Index\t2\t60',
  'JSON by symbol': JSON.stringify({ [PUT]: -3, [CALL]: 2 }),
  'a data frame’s JSON': JSON.stringify({ symbol: { 0: PUT, 1: CALL }, quantity: { 0: -3, 1: 2 } }),
  'JSON with orders beside the positions': JSON.stringify({
    orders: [{ symbol: PUT, quantity: 9 }],
    positions: [
      { symbol: PUT, quantity: -3, lots: [{ quantity: -1 }, { quantity: -2 }] },
      { symbol: CALL, quantity: 2 },
    ],
  }),
};
